"""A finished search, and all that can be read from its trace."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.engine.names import Tile
from powargrid_lab.players.searches import Request
from powargrid_lab.search.astar import EXPANDED, Floats
from powargrid_lab.search.remaining import remaining
from powargrid_lab.search.searcher import Searcher
from powargrid_lab.tools.pathlab.board import tiles_of
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Independent

ROUNDING = 1e-9
SMALL_GAP = 0.001  # such as jitter makes between paths that are otherwise as good


@dataclass(frozen=True, eq=False, repr=False)
class FinishedSearch(Independent):
    """One search in the lab. Tiles are `(x, y)`, and grids are indexed `[y, x]`.

    `cost` is the path's, jitter included, and `inf` with no path. `problem` says what went wrong with a search
    of your own. `printed` has the lines that your cost function and heuristic printed, and `warning` says if one
    of them seems to be mistaken.
    """

    label: str
    cost: float
    request: Request
    width: int
    route: Ints
    trace: Records
    problem: str | None = None
    is_students: bool = False
    printed: tuple[str, ...] = ()
    warning: str | None = None

    @classmethod
    def run(cls, label: str, request: Request, width: int) -> "FinishedSearch":
        searcher = Searcher(width, len(request.cost) // width)
        route = searcher.run(request.cost, request.starts, request.goals, trace=True, **request.options).copy()
        cost = searcher.g.item(route[-1]) if len(route) else math.inf
        return cls(label, cost, request, width, route, searcher.trace.copy())

    @property
    def path(self) -> list[Tile]:
        """From a start to a goal; empty if there is no route."""
        return tiles_of(self.route, self.width)

    @property
    def expanded(self) -> int:
        """How many times a tile was taken off the frontier."""
        return len(self._expansions)

    @property
    def optimal(self) -> float:
        """The cost of the cheapest path."""
        if self.is_exact:
            return self.cost
        return float(self.remaining.ravel()[self.request.starts].min(initial=math.inf))

    @property
    def gap(self) -> float:
        """How much dearer the path is than the cheapest: 0.25 is 25%."""
        if math.isclose(self.cost, self.optimal, rel_tol=ROUNDING):
            return 0.0
        return self.cost / self.optimal - 1 if self.optimal else math.inf

    @property
    def costs(self) -> Floats:
        """What it costs to enter each tile."""
        return self.request.cost.reshape(-1, self.width).copy()

    @property
    def visited(self) -> list[Tile]:
        """The expanded tiles, in order."""
        return tiles_of(self.trace["tile"][self._expansions], self.width)

    @property
    def frontier(self) -> list[Tile]:
        """The tiles that were still waiting to be expanded."""
        waiting = self._latest(self.trace, self.trace["parent"] != EXPANDED)
        return tiles_of(np.flatnonzero(waiting == 1), self.width)

    @property
    def g(self) -> Floats:
        """The cost of the best known way to each tile; NaN where the search has not been."""
        return self._pushed("g")

    @property
    def h(self) -> Floats:
        """The heuristic, before it is weighted; NaN where the search has not been."""
        return self._pushed("h")

    @property
    def f(self) -> Floats:
        """What orders the frontier: g + weight × h, or for greedy search h alone."""
        if self.weight == math.inf:
            return self.h
        return self.g + self.weight * self.h if self.weight else self.g

    @property
    def parents(self) -> dict[Tile, Tile]:
        """For each tile that was reached, the tile before it on the best known way there."""
        before = self._pushed("parent").ravel()
        reached = np.flatnonzero(before >= 0)
        tiles, parents = (tiles_of(numbers, self.width) for numbers in (reached, before[reached].astype(np.int64)))
        return dict(zip(tiles, parents, strict=True))

    @cached_property
    def remaining(self) -> Floats:
        """The true cost from each tile to the nearest goal."""
        return remaining(self.request.cost, self.width, self.request.goals, self.diagonal).reshape(-1, self.width)

    @property
    def overestimates(self) -> list[Tile]:
        """The tiles where the heuristic, times its weight, is more than the true remaining cost."""
        return tiles_of(self.overestimated, self.width)

    @cached_property
    def overestimated(self) -> Ints:
        if self.is_exact or self.is_students:
            return np.empty(0, np.int64)
        estimate = self._estimates() * (1 if self.weight == math.inf else self.weight)
        too_high = estimate > self.remaining.ravel() * (1 + ROUNDING) + ROUNDING
        return np.flatnonzero(too_high & np.isfinite(self.request.cost))

    @property
    def weight(self) -> float:
        return float(self.request.options["weight"])

    @property
    def diagonal(self) -> bool:
        return bool(self.request.options.get("diagonal"))

    @property
    def is_exact(self) -> bool:
        """Whether it is bound to find the cheapest path, as the default heuristic never overestimates."""
        admissible = self.weight == 0 or (self.weight <= 1 and self.request.options["h"] is None)
        return admissible and not self.is_students

    def after(self, step: int | None) -> "FinishedSearch":
        """The search as it stood after so many expansions. It has no path until it is finished."""
        step = self.expanded if step is None else whole_number("step", step, 0, 10**9)
        if step >= self.expanded:
            return self
        return replace(self, route=self.route[:0], trace=self.trace[: self._expansions[step]])

    @property
    def summary(self) -> str:
        work = f"{self.expanded:,} expanded"
        if not len(self.route):
            limit = self.request.options.get("limit", math.inf)
            within = f" within a cost of {limit:g}" if limit < math.inf else ""
            return f"no path{within} · {work}" if len(self.request.goals) else f"no goal: all tiles{within} · {work}"
        if self.cost == math.inf:
            return f"not a valid path · {work}"
        gap = f"{self.gap:.1%} above optimal" if self.gap >= SMALL_GAP else "within 0.1% of optimal"
        steps = len(self.route) - 1
        size = f"cost {round(self.cost, 2):,g} · {steps:,} {'step' if steps == 1 else 'steps'}"
        return f"{size} · {work} · {gap if self.gap else 'optimal'}"

    @property
    def description(self) -> str:
        """The label and the summary, and anything else that should be read."""
        printed = "What was printed is in .printed" if self.printed else None
        notes = [note.rstrip(".") for note in (self.problem, self.warning, printed) if note]
        return ". ".join([f"{self.label}: {self.summary}", *notes])

    def __repr__(self) -> str:
        return f"<Search {self.description}>"

    @cached_property
    def _expansions(self) -> Ints:
        return np.flatnonzero(self.trace["parent"] == EXPANDED)

    def _pushed(self, field: str) -> Floats:
        rows = self.trace[self.trace["parent"] != EXPANDED]
        return self._latest(rows, rows[field]).reshape(-1, self.width)

    def _latest(self, rows: Records, values: Records) -> Floats:
        """For each tile, the value that goes with its last row."""
        grid = np.full(len(self.request.cost), np.nan)
        grid[rows["tile"]] = values
        return grid

    def _estimates(self) -> Floats:
        """The heuristic on every tile. The default is the cost to a goal if all tiles had the lowest cost."""
        cost, given = self.request.cost, self.request.options["h"]
        if given is not None:
            return np.asarray(given)
        searcher, even = Searcher(self.width, len(cost) // self.width), np.full(len(cost), cost.min())
        searcher.run(even, self.request.goals, np.empty(0, np.int64), diagonal=self.diagonal, weight=0)
        return searcher.g
