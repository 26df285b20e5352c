"""The memory that a search works in, kept from one search to the next."""

import numpy as np

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.errors import ArgumentError
from powargrid_lab.search import astar
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.frontier import ENTRY, FRONTIER

_NO_TRACE = np.empty(0, astar.TRACE)


class Searcher:
    """Runs searches on boards of one size.

    After one, `cost` is its path's, `expanded` counts the tiles taken from the frontier, and `g` holds
    each tile's cost from the starts, as far as the search got.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # Large arrays all start at the same place in a page, and would fight over the same lines of the cache.
        self.g, self._h = np.empty(width * height + 200)[200:], np.empty(width * height)
        self._marks = np.empty(width * height, np.uint8)
        self._path = np.empty(width * height, np.int64)
        self._queue, self._entries = np.zeros(1, FRONTIER), np.empty(8 * (width + height), ENTRY)
        self.cost, self.expanded = np.inf, 0
        self.trace: Records = _NO_TRACE

    def run(
        self,
        cost: Floats,
        starts: Ints,
        goals: Ints,
        *,
        diagonal: bool = False,
        weight: float = 1.0,
        limit: float = np.inf,
        h: Floats | None = None,
        trace: bool = False,
    ) -> Ints:
        """The numbers of the tiles on the best path: none if there is no route. Valid until the next search.

        The heuristic `h` is multiplied by `weight`: 0 is Dijkstra, 1 is A*, and infinity is greedy.
        Tiles dearer to reach than `limit` are left alone.
        """
        given_h = h is not None and weight > 0
        problem = (cost, starts, goals, self.width, bool(diagonal), float(weight), float(limit), bool(given_h))
        estimates = h if h is not None and given_h else self._h
        rows = np.empty(4 * len(cost), astar.TRACE) if trace else None
        while True:
            arguments = (*problem, self.g, estimates, self._marks, self._queue, self._entries, self._path, rows)
            first, self.cost, self.expanded, traced = astar.run(*arguments)
            if first == astar.BAD_COST:
                raise ArgumentError(describe_bad_value("cost", cost, self.width))
            if first == astar.OUT_OF_ROOM:
                self._entries = np.empty(4 * len(self._entries), ENTRY)
            elif rows is not None and traced > len(rows):
                rows = np.empty(traced, astar.TRACE)
            else:
                self.trace = _NO_TRACE if rows is None else rows[:traced]
                return self._path[first:]


def describe_bad_value(what: str, values: Floats, width: int) -> str:
    """Name the first tile whose value is negative or NaN."""
    at = int(np.argmax(~(values >= 0)))
    return f"The {what} of tile ({at % width}, {at // width}) is {values[at]:g}; it must be 0 or more."
