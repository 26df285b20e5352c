"""The settings of a search: its tile costs, weight, cost function and heuristic."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias, cast

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.players.search_change import FIELD_COSTS, OWNER_COSTS
from powargrid_lab.util.arguments import is_number

Function: TypeAlias = str | Callable[..., object] | None  # Lua source, a Python function, or the default

# The highest value of each number. Those in _NAMED can also be infinite.
HIGHEST = {"own_cost": 100, "empty_cost": 100, "enemy_cost": 1000, "jitter": 100, "heuristic_weight": 100}
HIGHEST |= dict.fromkeys(FIELD_COSTS, 100)
WEIGHTS = {"dijkstra": 0.0, "astar": 1.0, "weighted": 5.0, "greedy": math.inf}
_NAMED = {"heuristic_weight": WEIGHTS} | {name: {"blocked": math.inf} for name in OWNER_COSTS}


@dataclass(frozen=True)
class Settings:
    """A number is None where the search has no use for it."""

    jitter: float
    heuristic_weight: float
    own_cost: float | None = None
    empty_cost: float | None = None
    enemy_cost: float | None = None
    avoid_fire: float | None = None
    avoid_threat: float | None = None
    keep_to_territory: float | None = None
    seek_targets: float | None = None
    seek_bottlenecks: float | None = None
    cost_function: Function = None
    heuristic: Function = None

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """These settings with some replaced by what a user supplied."""
        checked: dict[str, Any] = {name: _checked(name, value, self) for name, value in changes.items()}
        return replace(self, **checked)

    @property
    def numbers(self) -> dict[str, float]:
        return {name: value for name in HIGHEST if (value := getattr(self, name)) is not None}

    @property
    def functions(self) -> dict[str, Function]:
        """The two functions, under the names that the sandbox uses for them."""
        return {"cost": self.cost_function, "heuristic": self.heuristic}

    @property
    def uses_python(self) -> bool:
        return any(map(callable, self.functions.values()))

    def describe(self, usual: "Settings") -> str:
        """The algorithm, and what differs from the `usual` settings."""
        weight = self.heuristic_weight
        algorithm = {0: "Dijkstra", 1: "A*", math.inf: "Greedy"}.get(weight, f"Weighted A* ×{weight:g}")
        words = [algorithm]
        for name, value in self.numbers.items():
            if name != "heuristic_weight" and value != getattr(usual, name):
                words.append(f"{name.replace('_', ' ')} {value:g}")
        words += [f"{job} {origin(function)}" for job, function in self.functions.items() if function is not None]
        return ", ".join(words)


NAMES = tuple(field.name for field in fields(Settings))


def language(function: Function) -> str:
    if function is None:
        return "default"
    return "lua" if isinstance(function, str) else "python"


def origin(function: Function) -> str:
    """Where a function comes from, in words for a label."""
    if isinstance(function, str):
        return "in Lua"
    name = getattr(function, "__name__", "")
    return f"from {name}()" if name.isidentifier() else "in Python"


def _checked(name: str, value: object, now: Settings) -> float | Function:
    if name not in NAMES:
        raise ArgumentError(unknown("setting", name, NAMES))
    if name not in HIGHEST:
        if not (value is None or isinstance(value, str) or callable(value)):
            raise ArgumentError(f"{name} must be Lua source, a Python function or None, not {type(value).__name__}.")
        return value
    present: float | None = getattr(now, name)
    if value is present:  # an AI's own number may be beyond the lab's limits
        return present
    if present is None and name in FIELD_COSTS:
        raise ArgumentError(f"{name} needs a lab on a match or a map; a plain grid has no fields.")
    if present is None:
        raise ArgumentError(
            f"This search has no {name}, since its AI works out a cost for each tile. "
            "Add to that with the sliders of the fields, or replace it with a cost_function."
        )
    named = _NAMED.get(name, {})
    if isinstance(value, str) and value in named:
        return named[value]
    number = float(cast(float, value)) if is_number(value) else math.nan
    if not (0 <= number <= HIGHEST[name] or number in named.values()):
        others = f", or {' or '.join(map(repr, named))}" if named else ""
        raise ArgumentError(f"{name} must be a number from 0 to {HIGHEST[name]}{others}; not {value!r}.")
    return number
