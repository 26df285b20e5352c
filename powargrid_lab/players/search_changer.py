"""Putting an AI's changes into its searches. Lua seats, Python seats and the A* lab all do it here."""

from collections.abc import Callable, Mapping

import numpy as np

from powargrid_lab.engine.state import State
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.log import Message
from powargrid_lab.players.python import grids
from powargrid_lab.players.search_change import EVERY_PURPOSE, FIELD_COSTS, OWNER_COSTS, UNIFORM, SearchChange
from powargrid_lab.players.searches import AskedSearch, numbers_in
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.fields.compute import field


class SearchChanger:
    """Changes the searches of one thawed AI. `hear` is given what its Lua functions write to the console.

    While `seen` is a list, it gets every search as the AI asked for it.
    """

    def __init__(self, ai: Brain, budget: Budget, hear: Callable[[list[Message]], None] | None = None) -> None:
        self._ai, self._budget, self._hear = ai, budget, hear
        self._changes = {change.purpose: change for change in ai.changes}
        self.purposes = None if EVERY_PURPOSE in self._changes else list(self._changes)  # None for all
        self.seen: list[AskedSearch] | None = None

    def changed(self, search: AskedSearch) -> AskedSearch:
        """The search to run in place of the one that was asked for. Raises ScriptError if a function fails."""
        change = self._changes.get(EVERY_PURPOSE) or self._changes.get(search.purpose)
        changed = search if change is None else self._apply(change, search)
        if self.seen is not None:
            self.seen.append(search)
        return changed

    def _apply(self, change: SearchChange, search: AskedSearch) -> AskedSearch:
        state = State(search.memory)
        state.games["mover"] = search.player  # so that "own" means the same to a function as to the sliders
        numbers = numbers_of(search) | dict(change.numbers)
        cost = self._evaluate(change, "cost", search, state, numbers)
        if cost is None:
            priced = search.by_owner(state, *(numbers[name] for name in OWNER_COSTS)) if search.owner_costs else search
            cost = np.frombuffer(priced.cost).copy()
        for name, term in FIELD_COSTS.items():
            if weight := numbers.get(name):
                cost += weight * term.cost(field(state, term.field).ravel())
        if numbers.get(UNIFORM) and (passable := np.isfinite(cost)).any():
            cost[passable] = np.median(cost[passable])
            search = search._replace(heuristic=None)  # it estimated other costs
        for x, y in change.forbidden:
            if 0 <= x < state.width and 0 <= y < state.height:
                cost[y * state.width + x] = np.inf
        estimates = self._evaluate(change, "heuristic", search, state, numbers)
        return search._replace(
            cost=cost.tobytes(),
            jitter=float(numbers["jitter"]),
            weight=float(numbers["heuristic_weight"]),
            heuristic=search.heuristic if estimates is None else estimates.tobytes(),
        )

    def _evaluate(
        self, change: SearchChange, job: str, search: AskedSearch, state: State, numbers: Mapping[str, float]
    ) -> Floats | None:
        """The value on each tile of the change's function for a job, if it has one."""
        goals = numbers_in(search.goals).tolist()
        if job in change.lua:
            from powargrid_lab.players.lua import probes  # which needs seats, and they need this module

            params = self._ai.params | dict(numbers) | {"job": job, "goals": " ".join(map(str, goals))}
            return probes.tile_values(Brain(change.lua[job], params), state, search.seed, self._budget, self._hear)
        function = self._ai.function(change.python_name(job))
        return None if function is None else grids.evaluate(function, job, state, goals)


def numbers_of(search: AskedSearch) -> dict[str, float]:
    """The AI's own values for the numbers that a change can replace."""
    costs = dict(zip(OWNER_COSTS, search.owner_costs, strict=True)) if search.owner_costs else {}
    return costs | {"jitter": search.jitter, "heuristic_weight": search.weight}
