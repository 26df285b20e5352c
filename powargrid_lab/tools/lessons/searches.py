"""Exercises in finding paths: breadth-first search, Dijkstra's algorithm and A*."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from powargrid_lab.tools.lessons import orders
from powargrid_lab.tools.lessons.calling import Answer, Stuck
from powargrid_lab.tools.lessons.feedback import Wrong
from powargrid_lab.tools.lessons.orders import Order, Visits
from powargrid_lab.tools.lessons.puzzles import Puzzle, manhattan, puzzles, try_all
from powargrid_lab.tools.lessons.results import Tile, as_number, as_tile, as_tiles
from powargrid_lab.tools.lessons.sketch import Sketch
from powargrid_lab.util.student_code import Stop

EVEN = (1,)
UNEVEN = ((1, 1, 5), (1, 2, 3), (1, 1, 2, 9))
# A* first sees (2, 1) from the north, and then more cheaply from the east. Random boards seldom do that.
SECOND_WAY = Puzzle(np.array([[2.0, 5, 2, 5], [1, 1, 1, 1]]), (3, 0), (0, 0))
# Here many ways to a tile are equally good, and a search that follows every one of them shows it.
MANY_WAYS = Puzzle(np.ones((4, 4)), (0, 0), (3, 3))
MOST_VISITS = 5  # to one tile: a sound search may push it once from each neighbour, and once as the start

_MARK_EARLY = "Mark a tile as seen when it enters the frontier, not only when it is expanded."
_STRICTLY_CHEAPER = "A way that is no cheaper pushes the tile again. Push only if the new g is lower: <, not <=."


class _Astray(Wrong):
    """The search keeps to the rules of the board, but the way in which it runs its frontier is wrong."""


class _Dearer(_Astray):
    """Its path is not a cheapest one."""


class _Repeats(_Astray):
    """It comes to one tile again and again."""


class _Needless(_Astray):
    """It visits a tile that A* never would."""


def path_cost(function: object) -> str:
    answer = Answer(function, "cost, path")
    boards = puzzles(*UNEVEN, rock=0)

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        best = puzzle.best()
        path = sketch.paths["the path"] = list(best.tiles)
        given = as_number(answer(puzzle.cost, path))
        if not math.isclose(given, best.cost):
            raise Wrong(f"It says {given:g}, but this path costs {best.cost:g}.")

    try:
        return f"It priced the paths on all {try_all(answer, judge, boards)} boards."
    except Wrong as fault:
        mistakes = {
            "The start is never entered, so it is free.": lambda cost, path: sum(cost[y, x] for x, y in path),
            "A step costs the tile that it enters, not the one that it leaves.": lambda cost, path: sum(
                cost[y, x] for x, y in path[:-1]
            ),
            "The goal is entered too, so it is paid for.": lambda cost, path: sum(cost[y, x] for x, y in path[1:-1]),
            "It counts steps, but tiles differ in cost.": lambda _, path: len(path) - 1,
        }
        answer.name_mistake(fault, mistakes, [(board.cost, list(board.best().tiles)) for board in boards])
        raise


def bfs(function: object) -> str:
    boards = [*puzzles(EVEN), MANY_WAYS, _lab_board(swamp=1)]
    count = _SearchChecker(function, orders.BFS, orders.BFS_MISTAKES, _MARK_EARLY).try_on(boards)
    return f"On all {count} boards it found a shortest path, or saw that there is none."


def dijkstra(function: object) -> str:
    boards = [*puzzles(*UNEVEN), MANY_WAYS, _lab_board(swamp=6)]
    count = _SearchChecker(function, orders.DIJKSTRA, orders.DIJKSTRA_MISTAKES, _STRICTLY_CHEAPER).try_on(boards)
    return f"On all {count} boards it found a cheapest path, or saw that there is none."


def astar(function: object) -> str:
    boards = [*puzzles(*UNEVEN), SECOND_WAY, MANY_WAYS, _lab_board(swamp=6)]
    count = _SearchChecker(function, orders.ASTAR, orders.ASTAR_MISTAKES, _STRICTLY_CHEAPER).try_on(boards)
    return f"On all {count} boards it found a cheapest path, or saw that there is none, and it wasted no visits."


def _lab_board(swamp: float) -> Puzzle:
    """The board on which the A* lab goes on to animate an answer."""
    cost = np.ones((13, 21))
    cost[3:11, 11] = cost[3, 8:11] = cost[10, 8:11] = np.inf
    cost[1:12, 13:16] = cost[1:3, 8:13] = cost[11, 8:13] = swamp
    return Puzzle(cost, (5, 6), (18, 6))


class _SearchChecker:
    """A student's search, with the rule that it should follow and the mistakes to look for."""

    def __init__(self, function: object, right: Order, mistakes: Sequence[Order], repeats_hint: str) -> None:
        self.answer = Answer(function, "cost, start, goal, visit")
        self.right = right
        self.mistakes = mistakes
        self.repeats_hint = repeats_hint

    def try_on(self, boards: Sequence[Puzzle]) -> int:
        try:
            return try_all(self.answer, self._judge, boards)
        except _Astray as fault:
            if not fault.hint:
                fault.hint = self._hint(fault, self._watch(boards))
            raise

    def _run(self, puzzle: Puzzle, visits: list[Tile]) -> object:
        """The search's result. `visits` is filled as it goes, and so has them even if this raises."""
        counts: Counter[Tile] = Counter()
        faults: list[Wrong] = []

        def visit(tile: object) -> None:
            try:
                visits.append(_visited_tile(puzzle, tile))
                counts[visits[-1]] += 1
                if counts[visits[-1]] > MOST_VISITS:
                    raise _Repeats(
                        f"It was stopped at visit number {MOST_VISITS + 1} to {visits[-1]}. "
                        "On a big board, such repeats multiply beyond counting."
                    )
            except Wrong as fault:
                faults.append(fault)
                raise Stop from None

        try:
            return self.answer(puzzle.cost, puzzle.start, puzzle.goal, visit)
        finally:
            if faults:
                raise faults[0]

    def _judge(self, puzzle: Puzzle, sketch: Sketch) -> None:
        visits: list[Tile] = []
        best = puzzle.best()
        sketch.paths[f"a best path, cost {best.cost:g}"] = best.tiles
        try:
            given = self._run(puzzle, visits)
        except _Repeats:
            sketch.rings["your repeated visits"] = visits[-1:]
            raise
        path = sketch.paths["your path"] = [] if given is None else as_tiles(given)
        if not path:
            if best.tiles:
                raise Wrong(f"It found no path from {puzzle.start} to {puzzle.goal}, but there is one.")
            return
        if not best.tiles:
            raise Wrong("The goal cannot be reached here, so it should return None, but it returned a path.")
        total = _walk(puzzle, path)
        if unvisited := [tile for tile in path[1:-1] if tile not in visits]:
            raise Wrong(
                f"Its path goes through {unvisited[0]}, with no visit there. "
                "It must call visit(tile) for each tile as it leaves the frontier."
            )
        if total > best.cost:
            raise _Dearer(f"Its path costs {total:g}, but there is one that costs {best.cost:g}.")
        if self.right is orders.ASTAR:
            _check_guided(puzzle, set(visits), sketch)

    def _watch(self, boards: Sequence[Puzzle]) -> list[Visits]:
        """Its visits on the boards that can be crossed, whatever else it gets wrong there."""
        seen = []
        for puzzle in boards:
            if puzzle.best().tiles:
                seen.append(Visits(puzzle, []))
                try:
                    self._run(puzzle, seen[-1].tiles)
                except Stuck:
                    break
                except Wrong:
                    continue
        return seen

    def _hint(self, fault: _Astray, seen: list[Visits]) -> str:
        if isinstance(fault, _Repeats) and any(each.tiles.count(each.puzzle.start) > 1 for each in seen):
            return "It even goes back to the start. Remember which tiles have been seen, and do not add them again."
        followed = orders.mistake_in(seen, self.right, self.mistakes)
        if followed is None:
            if isinstance(fault, _Needless) and all(each.begin_all_round_the_start() for each in seen):
                return "It visits tiles as they enter the frontier. Visit each only as it leaves."
            return self.right.hint
        if followed is not self.right:
            return followed.hint
        if isinstance(fault, _Repeats):
            return self.repeats_hint
        if isinstance(fault, _Needless):
            return "It goes on after it has reached the goal. Return the path as soon as the goal leaves the frontier."
        return "It expands tiles in the right order, so look at the parents: each must be that of the best way."


def _visited_tile(puzzle: Puzzle, given: object) -> Tile:
    x, y = as_tile(given)
    height, width = puzzle.cost.shape
    if not (0 <= x < width and 0 <= y < height):
        raise Wrong(f"It visits {(x, y)}, which is off the board.{_wraps(x, y)}")
    return x, y


def _wraps(x: int, y: int) -> str:
    return " NumPy reads a negative index as the far side." if min(x, y) < 0 else ""


def _walk(puzzle: Puzzle, path: list[Tile]) -> float:
    """The cost of a path, if it is one."""
    (height, width), ends = puzzle.cost.shape, (puzzle.start, puzzle.goal)
    for x, y in path:
        if not (0 <= x < width and 0 <= y < height):
            raise Wrong(f"Its path leaves the board at {(x, y)}.{_wraps(x, y)}")
        if puzzle.cost[y, x] == math.inf:
            raise Wrong(f"Its path enters {(x, y)}, which is rock.")
    if (path[0], path[-1]) != ends:
        hint = "It is backwards." if (path[-1], path[0]) == ends else "Both ends belong in the list."
        raise Wrong(f"Its path runs from {path[0]} to {path[-1]}, not from {ends[0]} to {ends[1]}. {hint}")
    for here, there in pairwise(path):
        if manhattan(here, there) != 1:
            raise Wrong(f"Its path goes from {here} to {there}, but a step is one tile north, east, south or west.")
    return float(sum(puzzle.cost[y, x] for x, y in path[1:]))


def _check_guided(puzzle: Puzzle, visited: set[Tile], sketch: Sketch) -> None:
    """However ties are broken, A* never expands a tile whose g + h is above the cost of the best path."""
    limit = puzzle.best().cost
    f = {tile: puzzle.best(goal=tile).cost + manhattan(tile, puzzle.goal) for tile in puzzle.tiles if tile in visited}
    if wasted := [tile for tile in f if f[tile] > limit]:
        sketch.rings["your needless visits"] = wasted
        raise _Needless(
            f"It visits {wasted[0]}, where g + h is {f[wasted[0]]:g}. A* reaches the goal first, at {limit:g}."
        )
