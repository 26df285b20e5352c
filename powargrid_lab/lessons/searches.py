"""Exercises in finding paths: breadth-first search, Dijkstra's algorithm and A*."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from powargrid_lab.lessons.calling import Answer
from powargrid_lab.lessons.feedback import Wrong
from powargrid_lab.lessons.puzzles import Puzzle, puzzles, try_all
from powargrid_lab.lessons.results import Tile, as_number, as_tile, as_tiles
from powargrid_lab.lessons.sketch import Sketch

EVEN = (1,)
UNEVEN = ((1, 1, 5), (1, 2, 3), (1, 1, 2, 9))
# A* first sees (2, 1) from the north, and then more cheaply from the east. Random boards seldom do that.
SECOND_WAY = Puzzle(np.array([[2.0, 5, 2, 5], [1, 1, 1, 1]]), (3, 0), (0, 0))


def manhattan(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def path_cost(function: Any) -> str:
    answer = Answer(function, "cost, path")

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        best = puzzle.best()
        if not best.tiles:
            return
        path = sketch.paths["the path"] = list(best.tiles)
        given = as_number(answer(puzzle.cost, path))
        if not math.isclose(given, best.cost):
            paid_start = math.isclose(given, best.cost + puzzle.cost[puzzle.start[::-1]])
            hint = "The start is never entered, so it is free." if paid_start else "Entering (x, y) costs cost[y, x]."
            raise Wrong(f"It says {given:g}, but this path costs {best.cost:g}. {hint}")

    return f"It priced the paths on all {try_all(answer, judge, puzzles(*UNEVEN, rock=0))} boards."


def bfs(function: Any) -> str:
    count = _search(function, puzzles(EVEN), "Is the tile that has waited longest the next to leave the frontier?")
    return f"On all {count} boards it found a shortest path, or saw that there is none."


def dijkstra(function: Any) -> str:
    count = _search(function, puzzles(*UNEVEN), "Is the frontier ordered by the whole cost from the start?")
    return f"On all {count} boards it found a cheapest path, or saw that there is none."


def astar(function: Any) -> str:
    hint = "Is the frontier ordered by g + h, is h never too high, and can a cheaper way to a tile replace the first?"
    count = _search(function, [*puzzles(*UNEVEN), SECOND_WAY], hint, is_guided=True)
    return f"On all {count} boards it found a cheapest path, or saw that there is none, and it wasted no visits."


def _search(function: Any, boards: Sequence[Puzzle], hint: str, is_guided: bool = False) -> int:
    answer = Answer(function, "cost, start, goal, visit")

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        visits: list[Any] = []
        best = puzzle.best()
        sketch.paths[f"a best path, cost {best.cost:g}"] = best.tiles
        given = answer(puzzle.cost, puzzle.start, puzzle.goal, lambda tile: visits.append(tile))
        path = sketch.paths["your path"] = [] if given is None else as_tiles(given)
        if not path:
            if best.tiles:
                raise Wrong(f"It found no path from {puzzle.start} to {puzzle.goal}, but there is one.")
            return
        if not best.tiles:
            raise Wrong("The goal cannot be reached here, so it should return None, but it returned a path.")
        if (total := _walk(puzzle, path)) > best.cost:
            raise Wrong(f"Its path costs {total:g}, but there is one that costs {best.cost:g}. {hint}")
        visited = {as_tile(tile) for tile in visits}
        if not visited.issuperset(path[1:-1]):
            raise Wrong("The path is right. Now call visit(tile) for each tile as it leaves the frontier.")
        if is_guided:
            _check_guided(puzzle, visited, sketch)

    return try_all(answer, judge, boards)


def _walk(puzzle: Puzzle, path: list[Tile]) -> float:
    """The cost of a path, if it is one."""
    (height, width), ends = puzzle.cost.shape, (puzzle.start, puzzle.goal)
    for x, y in path:
        if not (0 <= x < width and 0 <= y < height):
            raise Wrong(f"Its path leaves the board at {(x, y)}. NumPy reads an index of -1 as the far side.")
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
        raise Wrong(
            f"The path is right, but it visits {wasted[0]}, where g + h is {f[wasted[0]]:g}. A* reaches the goal "
            f"first, at {limit:g}. Order the frontier by g + h, visit a tile only as it leaves, and stop at the goal."
        )
