"""The memory that a search works in, kept from one search to the next."""

import numpy as np

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.errors import ArgumentError
from powargrid_lab.search import astar
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.frontier import ENTRY

_NO_TRACE = np.empty(0, astar.TRACE)


class Searcher:
    """Runs searches on boards of one size. `g` holds the last search's costs from its starts."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.g, self._h = np.empty(width * height), np.empty(width * height)
        self._marks = np.empty(width * height, np.uint8)
        self._path = np.empty(width * height, np.int64)
        self._entries = np.empty(8 * (width + height), ENTRY)
        self._search = np.zeros(1, astar.SEARCH)
        self._settings = self._search[["width", "diagonal", "g_weight", "h_weight", "limit", "given_h"]]
        self._expanded = self._search["expanded"]
        self.trace: Records = _NO_TRACE

    @property
    def expanded(self) -> int:
        return int(self._expanded.item())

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
        """
        g_weight, h_weight = (0.0, 1.0) if weight == np.inf else (1.0, weight)
        self._settings[0] = (self.width, diagonal, g_weight, h_weight, limit, h is not None and weight > 0)
        rows = np.empty(4 * len(cost), astar.TRACE) if trace else _NO_TRACE
        while True:
            goal = astar.run(
                self._search,
                cost,
                starts,
                goals,
                self.g,
                self._h if h is None or weight == 0 else h,
                self._marks,
                self._entries,
                rows,
            )
            if goal == astar.BAD_COST:
                raise ArgumentError(describe_bad_value("cost", cost, self.width))
            if goal == astar.OUT_OF_ROOM:
                self._entries = np.empty(4 * len(self._entries), ENTRY)
            elif trace and self._search["traced"].item() > len(rows):
                rows = np.empty(self._search["traced"].item(), astar.TRACE)
            else:
                break
        self.trace = rows[: self._search["traced"].item()] if trace else rows
        if goal == astar.NO_ROUTE:
            return self._path[:0]
        return self._path[astar.walk_back(self.width, self._marks, goal, self._path) :]


def describe_bad_value(what: str, values: Floats, width: int) -> str:
    """Name the first tile whose value is negative or NaN."""
    at = int(np.argmax(~(values >= 0)))
    return f"The {what} of tile ({at % width}, {at // width}) is {values[at]:g}; it must be 0 or more."
