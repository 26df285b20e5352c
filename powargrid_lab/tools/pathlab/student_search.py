"""Running a search that a student wrote in Python, which may be wrong or never end."""

import math
from collections.abc import Callable, Iterable
from itertools import islice, pairwise
from typing import Any

import numpy as np

from powargrid_lab.engine.names import Tile
from powargrid_lab.errors import ArgumentError
from powargrid_lab.search.astar import EXPANDED, TRACE, Floats
from powargrid_lab.tools.pathlab.board import Board, tiles_of
from powargrid_lab.tools.pathlab.finished_search import FinishedSearch
from powargrid_lab.util import student_code
from powargrid_lab.util.arguments import positive_number

VISITS_FOR_A_TILE = 20


class StudentSearch:
    """`function(cost, start, goal, visit)`, as `PathLab.show_search` describes it."""

    def __init__(self, function: Callable[..., object], seconds: float) -> None:
        if not callable(function):
            raise ArgumentError(f"show_search needs a function of (cost, start, goal, visit), not {function!r}.")
        self.function, self.seconds = function, positive_number("seconds", seconds)
        self._timed_out = False

    def run(self, board: Board, reference: FinishedSearch) -> FinishedSearch:
        """Run the function between one start and one goal: the ends of the cheapest path."""
        request, width = reference.request, reference.width
        best = FinishedSearch.run("", request._replace(options=request.options | {"weight": 0}), width).route
        starts, goals = (best[:1], best[-1:]) if len(best) else (request.starts[:1], request.goals[:1])
        visited: list[Tile] = []
        path: list[Tile] = []
        cost, problem = math.inf, None
        try:
            if not len(goals):
                raise ArgumentError("There is no goal to search for.")
            (start,), (goal,) = tiles_of(starts, width), tiles_of(goals, width)
            path = _tiles(board, "the path", self._call(board, reference.costs, start, goal, visited))
            if path:
                cost = _cost_of(path, reference.costs, start, goal, reference.diagonal)
            elif len(best):
                problem = "It returned no path, but there is one."
        except (student_code.Failed, ArgumentError) as error:
            is_unwritten = isinstance(error.__cause__, NotImplementedError)
            problem = "NotImplementedError: it is not written yet." if is_unwritten else str(error)
        visited = visited.copy()  # a search that could not be stopped may yet add to it
        trace = np.zeros(len(visited), TRACE)
        trace["tile"], trace["parent"] = board.numbers(visited), EXPANDED
        name = getattr(self.function, "__name__", "")
        label = f"Your {name}()" if name.isidentifier() else "Your search"
        asked = request._replace(starts=starts, goals=goals)
        return FinishedSearch(label, cost, asked, width, board.numbers(path), trace, problem, is_students=True)

    def _call(self, board: Board, cost: Floats, start: Tile, goal: Tile, visited: list[Tile]) -> object:
        if self._timed_out:  # or every move of a slider would wait for it again
            raise student_code.Failed(
                "It did not finish last time, so it has not been run again. Call show_search to retry."
            )

        def visit(tile: object) -> None:
            if len(visited) >= VISITS_FOR_A_TILE * cost.size:
                raise student_code.Stop(
                    f"Stopped after {len(visited):,} visits to {cost.size:,} tiles. Does it go in circles?"
                )
            try:
                visited.append(_tile(board, "visit(tile)", tile))
            except ArgumentError as error:
                raise student_code.Stop(str(error)) from None

        try:
            return student_code.call(self.function, (cost, start, goal, visit), self.seconds)
        except student_code.Unfinished as failure:
            self._timed_out = True
            if isinstance(failure, student_code.EmptyQueue):
                raise
            raise student_code.Failed(f"{failure} If it is just slow, raise seconds=.") from None


def _tile(board: Board, what: str, given: Any) -> Tile:
    height, width = board.shape
    try:
        x, y = given
        if 0 <= x < width and 0 <= y < height and x == int(x) and y == int(y):
            return Tile(int(x), int(y))
    except (TypeError, ValueError):
        pass
    raise ArgumentError(f"In {what}, {given!r:.60} is not an (x, y) on this {width}×{height} board.")


def _tiles(board: Board, what: str, given: object) -> list[Tile]:
    if given is None:
        return []
    if not isinstance(given, Iterable):
        raise ArgumentError(f"It must return a list of (x, y), or None if there is no path; not {given!r:.60}.")
    most = VISITS_FOR_A_TILE * math.prod(board.shape)  # a generator may never end
    return [_tile(board, what, tile) for tile in islice(given, most)]


def _cost_of(path: list[Tile], cost: Floats, start: Tile, goal: Tile, diagonal: bool) -> float:
    """Raises ArgumentError at the first thing that is wrong with the path."""
    if (path[0], path[-1]) != (start, goal):
        hint = " It is backwards." if (path[-1], path[0]) == (start, goal) else ""
        ends = (tuple(tile) for tile in (start, goal, path[0], path[-1]))
        raise ArgumentError("The path must run from {} to {}, not from {} to {}.".format(*ends) + hint)
    total = 0.0
    for (x, y), (to_x, to_y) in pairwise(path):
        across, down = abs(to_x - x), abs(to_y - y)
        if max(across, down) != 1 or (across and down and not diagonal):
            raise ArgumentError(f"The path jumps from {(x, y)} to {(to_x, to_y)}, which are not neighbours.")
        if cost[to_y, to_x] == math.inf:
            raise ArgumentError(f"The path enters {(to_x, to_y)}, which is blocked.")
        if across and down and cost[y, to_x] + cost[to_y, x] == math.inf:
            raise ArgumentError(f"The path cuts a corner from {(x, y)} to {(to_x, to_y)}.")
        total += cost.item(to_y, to_x) * math.hypot(across, down)
    return total
