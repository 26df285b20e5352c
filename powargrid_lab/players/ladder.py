"""The ladder: the opponents that grading plays, and the levels that a human chooses from."""

from typing import NamedTuple

from powargrid_lab.engine.maps.map import DEFAULT_PLANTS


class Rung(NamedTuple):
    """A bundled AI, and the plants that it starts with. Its opponent has the usual two."""

    ai: str
    plants: int = DEFAULT_PLANTS

    @property
    def head_start(self) -> int | None:
        """Its plants, unless they are the usual number."""
        return None if self.plants == DEFAULT_PLANTS else self.plants

    @property
    def name(self) -> str:
        return f"{self.ai}_{self.plants}_plants" if self.head_start else self.ai


# From the weakest up. benchmarks/ladder.py measures each step, and docs/ais.md has the figures.
LADDER = (
    Rung("daft_wullie"),
    Rung("daft_wullie", 3),
    Rung("daft_wullie", 4),
    Rung("state_machine"),
    Rung("behaviour_tree"),
    Rung("skirmish"),
    Rung("influence_map", 3),
    Rung("champion"),
)
LEVELS = {f"level {number}": rung for number, rung in enumerate(LADDER, start=1)}
