"""A change to those of an AI's searches that have one purpose. It is plain data, and part of the AI."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from powargrid_lab.players.scripts import Script
from powargrid_lab.search.astar import Floats

OWNER_COSTS = ("own_cost", "empty_cost", "enemy_cost")
JOBS = ("cost", "heuristic")  # what a user's function can work out
EVERY_PURPOSE = "*"  # a change with this purpose goes into every search, in place of any other
UNIFORM = "uniform"  # a number that, unless it is 0, gives every tile that can be entered the median of their costs


class FieldCost(NamedTuple):
    """A cost that is made from a field. It is never negative, and a slider multiplies it."""

    field: str
    cost: Callable[[Floats], Floats]


FIELD_COSTS = {
    "avoid_fire": FieldCost("threat", lambda damage: damage),
    "avoid_threat": FieldCost("threat_next", lambda damage: damage),
    "keep_to_territory": FieldCost("territory", lambda balance: (1 - balance) / 2),
    "seek_targets": FieldCost("tower_targets", lambda pieces: 1 / (1 + pieces)),
    "seek_bottlenecks": FieldCost("bottleneck", lambda share: 1 - share.clip(max=1)),
}


@dataclass(frozen=True)
class SearchChange:
    """`numbers` may replace the OWNER_COSTS, `jitter` and `heuristic_weight`, and give weights to the FIELD_COSTS.

    `lua` has a script for each job that is done in Lua. One that is done in Python has its function in the AI's
    `python`, under `python_name(job)`. `words` describe the change in the AI's label.
    """

    purpose: str
    numbers: Mapping[str, float] = field(default_factory=dict)
    forbidden: tuple[tuple[int, int], ...] = ()
    lua: Mapping[str, Script] = field(default_factory=dict)
    words: str = field(default="", compare=False)

    def python_name(self, job: str) -> str:
        return f"{self.purpose} {job}"

    @property
    def identity(self) -> str:
        numbers = sorted((name, float(value)) for name, value in self.numbers.items())
        scripts = sorted((job, script.digest) for job, script in self.lua.items())
        return repr((self.purpose, numbers, sorted(map(tuple, self.forbidden)), scripts))
