"""Which games a model of win chances was fitted to, and so may speak about."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b

from powargrid_lab.engine import missions
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError

AREA_MARGIN = 1.5  # a board may be this many times larger or smaller than any that the model has seen


@dataclass(frozen=True)
class Scope:
    """`rules` leaves out `first_turn_percent`, which does nothing once the first position is laid out."""

    rules: dict[str, object]
    teams: list[int]  # for each seat, its team's place among the teams
    mission: str | None  # a digest of the structures, objectives, forbidden tiles and banned pieces
    fewest_tiles: int
    most_tiles: int

    @classmethod
    def of(cls, start: State) -> "Scope":
        rules = {name: value for name, value in start.rules.items() if name != "first_turn_percent"}
        teams = start.each_player("team")
        places = [sorted(set(teams)).index(team) for team in teams]
        return cls(rules, places, _mission(start), len(start.tiles), len(start.tiles))

    @classmethod
    def covering(cls, starts: Iterable[State]) -> "Scope":
        """The scope of some games, which may differ only in their boards."""
        first, *others = map(cls.of, starts)
        for other in others:
            if difference := first._other_game(other):
                raise ArgumentError(
                    f"One model of win chances cannot fit all these games: for some of them, {difference}. "
                    "Choose one kind with runs.where(...)."
                )
        sizes = [scope.most_tiles for scope in (first, *others)]
        return replace(first, fewest_tiles=min(sizes), most_tiles=max(sizes))

    def excludes(self, start: State) -> str | None:
        """Why a game is outside the scope, if it is."""
        difference = self._other_game(Scope.of(start))
        if not difference and not self.fewest_tiles / AREA_MARGIN <= len(start.tiles) <= self.most_tiles * AREA_MARGIN:
            return f"the board has {len(start.tiles):,} tiles, not {self.fewest_tiles:,} to {self.most_tiles:,}"
        return difference

    def _other_game(self, other: "Scope") -> str | None:
        if other.teams != self.teams:
            return f"there are {_sides(other.teams)}, not {_sides(self.teams)}"
        if other.mission != self.mission:
            return "the structures, objectives or restrictions on building differ"
        changes = [
            f"{name} is {value}, not {self.rules.get(name)}"
            for name, value in other.rules.items()
            if value != self.rules.get(name)
        ]
        return "; ".join(changes[:3]) or None


def _sides(teams: list[int]) -> str:
    return f"{len(teams)} players" + ("" if len(set(teams)) == len(teams) else f" in the teams {teams}")


def _mission(start: State) -> str | None:
    banned = start.each_player("banned")
    has_terms = start.games["structures"].item() or any(start.each_player("survive")) or any(banned)
    if not has_terms and not start.tiles["forbidden"].any():
        return None
    forbidden = [missions.forbidden_to(start, seat) for seat in range(len(banned))]
    terms = [missions.structures_of(start), missions.objectives_of(start), forbidden, banned]
    return blake2b(json.dumps(terms).encode(), digest_size=8).hexdigest()
