"""Telling which mistake a search makes, from the order in which it visits tiles.

Many mistakes give the same dear path on one board. But each takes tiles from the frontier by a rule of its own, so a
mistake is named only if its rule accounts for the visits on board after board.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from powargrid_lab.tools.lessons.puzzles import Puzzle, manhattan
from powargrid_lab.tools.lessons.results import ROUNDING, Tile

BETTER_BY = 5  # a mistaken rule must be broken on this many times fewer boards than the right one


@dataclass(frozen=True)
class Way:
    """How a search has reached a tile, with all the numbers that it might order its frontier by."""

    tile: Tile
    goal: Tile
    g: float = 0
    steps: int = 0
    last_step: float = 0  # its cost
    h_before: int = 0  # of the tile before this one
    h_sum: int = 0  # over all the tiles entered
    found_at: int = 0  # the number of visits by then

    @property
    def h(self) -> int:
        return manhattan(self.tile, self.goal)

    def on_to(self, tile: Tile, price: float, now: int) -> "Way":
        h_sum = self.h_sum + manhattan(tile, self.goal)
        return Way(tile, self.goal, self.g + price, self.steps + 1, price, self.h, h_sum, now)


@dataclass(frozen=True)
class Order:
    """A rule for a frontier: the lowest `key` leaves first, and `replaces(new, old)` says which way to keep."""

    hint: str
    key: Callable[[Way], float]
    replaces: Callable[[Way, Way], bool] = lambda new, old: new.g < old.g


@dataclass(frozen=True)
class Visits:
    """The tiles that a search visited on one board, in order."""

    puzzle: Puzzle
    tiles: list[Tile]

    def follow(self, order: Order) -> bool:
        """Whether a search with that rule could have made these visits, however it broke ties."""
        start = self.puzzle.start
        ways = {start: Way(start, self.puzzle.goal)}
        frontier: dict[Tile, float] = {}
        expanded = {start: math.inf}  # the g with which each was last expanded
        for now, tile in enumerate([start, *self.tiles]):
            if tile not in expanded:
                if tile not in frontier or frontier[tile] > min(frontier.values()) + ROUNDING:
                    return False
                del frontier[tile]
            elif ways[tile].g >= expanded[tile]:
                continue
            expanded[tile] = ways[tile].g
            for near, price in self._steps_from(tile):
                way = ways[tile].on_to(near, price, now)
                if near not in ways or order.replaces(way, ways[near]):
                    ways[near] = way
                    if near not in expanded:
                        frontier[near] = min(order.key(way), frontier.get(near, math.inf))
        return True

    def begin_all_round_the_start(self) -> bool:
        """Whether the start's neighbours come first, as they do if tiles are visited on entering the frontier."""
        start = self.puzzle.start
        around = {near for near, _ in self._steps_from(start)}
        others = [tile for tile in self.tiles if tile != start]
        return around.issuperset(others[: len(around)])

    def _steps_from(self, tile: Tile) -> Iterator[tuple[Tile, float]]:
        x, y = tile
        height, width = self.puzzle.cost.shape
        for to_x, to_y in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if 0 <= to_x < width and 0 <= to_y < height and (price := self.puzzle.cost.item(to_y, to_x)) < math.inf:
                yield (to_x, to_y), price


def mistake_in(seen: Sequence[Visits], right: Order, mistakes: Sequence[Order]) -> Order | None:
    """The mistaken rule that the visits follow; `right` if they follow that; None if they follow neither."""

    def breaches(order: Order) -> int:
        return sum(not visits.follow(order) for visits in seen)

    to_explain = breaches(right)
    if not to_explain:
        return right
    likeliest = min(mistakes, key=breaches)
    return likeliest if breaches(likeliest) * BETTER_BY <= to_explain else None


def _never(_new: Way, _old: Way) -> bool:
    return False


def _always(_new: Way, _old: Way) -> bool:
    return True


def _weighted(weight: float) -> Order:
    hint = "Its h is more than the Manhattan distance, so it can overestimate, and then the best path may be lost."
    return Order(hint, lambda way: way.g + weight * way.h)


def _h_in_g(key: Callable[[Way], float]) -> Order:
    hint = "It adds h into g, so the guesses pile up along a path. Keep g true, and add h only to what you push."
    return Order(hint, key, lambda new, old: new.g + new.h_sum < old.g + old.h_sum)


_NEWEST = "It expands the newest tile, as depth-first search does. Take the oldest: popleft(), not pop()."
_STACK = (
    "It expands the newest tile, as depth-first search does. Keep the frontier as a heap, with heappush and heappop."
)
_DEARER_REPLACES = "A dearer way to a tile replaces a cheaper one. Record g and the parent only if the new g is lower."
_GREEDY = Order(
    "Its frontier is ordered by h alone, which is greedy search. It forgets the cost so far.", lambda way: way.h
)

BFS = Order("Breadth-first search always expands the tile that has waited longest.", lambda way: way.steps)
BFS_MISTAKES = (
    Order(_NEWEST, lambda way: -way.found_at, _never),
    Order(_NEWEST, lambda way: -way.found_at, _always),
    _GREEDY,
)

_HEAP_MISTAKES = (
    Order(
        "It counts steps, as breadth-first search does. Order the frontier by the whole cost from the start.",
        lambda way: way.steps,
        _never,
    ),
    Order(
        "Its frontier is ordered by one step's cost. Use g, the whole cost from the start.", lambda way: way.last_step
    ),
    Order(
        "Its frontier is ordered by x and y. A heap compares tuples by their first element, so put the tile last.",
        lambda way: way.tile[0] * 1000 + way.tile[1],
    ),
    Order(_STACK, lambda way: -way.found_at),
    _GREEDY,
)

DIJKSTRA = Order("Dijkstra's algorithm always expands the tile with the lowest g.", lambda way: way.g)
DIJKSTRA_MISTAKES = (*_HEAP_MISTAKES, Order(_DEARER_REPLACES, DIJKSTRA.key, _always))

ASTAR = Order("A* always expands the tile with the lowest g + h.", lambda way: way.g + way.h)
ASTAR_MISTAKES = (
    *_HEAP_MISTAKES,
    Order("Its frontier is ordered by g alone, which is Dijkstra's algorithm. Add h to what you push.", DIJKSTRA.key),
    _h_in_g(lambda way: way.g + way.h_sum),
    _h_in_g(lambda way: way.g + way.h_sum + way.h),  # and again to what it pushes
    Order(
        "A cheaper way to a tile does not replace the first. If the new g is lower, record it and push again.",
        ASTAR.key,
        _never,
    ),
    Order(_DEARER_REPLACES, ASTAR.key, _always),
    Order(
        "It takes h from the tile that is being expanded. Use the h of the neighbour that you push.",
        lambda way: way.g + way.h_before,
    ),
    Order(
        "Its h is the straight-line distance, which is safe but needlessly low. Use the Manhattan distance.",
        lambda way: way.g + math.dist(way.tile, way.goal),
    ),
    Order(
        "Its g counts steps. Add the cost of the tile entered, not 1.",
        lambda way: way.steps + way.h,
        lambda new, old: new.steps < old.steps,
    ),
    *map(_weighted, (1.5, 2, 3, 5, 10)),
)
