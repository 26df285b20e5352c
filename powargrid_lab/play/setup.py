"""Everything that fixes a match before its first move."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from os import PathLike
from typing import Any

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.maps.map_files import MapLike, load_map
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.players.ai import AI, AILike, as_ai, bundled_ai
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.interventions import Intervention, NewParams, NewScript, NewSeed
from powargrid_lab.util.arguments import in_order, whole_number

MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Setup:
    """All that fixes a match. `rules` holds only the match's own changes, which apply on top of the map's."""

    map: Map
    ais: tuple[AI, ...]
    seed: int
    plants: tuple[int, ...]
    rules: Rules
    budget: Budget
    interventions: tuple[Intervention, ...] = ()  # in the order in which they happen

    @classmethod
    def checked(
        cls,
        map: MapLike,
        ais: Sequence["AILike | None"] | None,
        seed: int | None = None,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, Any] | None = None,
        budget: Budget | None = None,
    ) -> "Setup":
        """A set-up from what a user typed. With no seed, one is drawn."""
        board = load_map(map)
        seated = [None] * len(board.seats) if ais is None else in_order(ais)
        if seated is None:
            raise ArgumentError(f'The players must be a list, such as ["skirmish", "daft_wullie"], not {ais!r}.')
        if len(seated) != len(board.seats):
            raise ArgumentError(
                f"The map {board.name} is for {len(board.seats)} players, but {len(seated)} were given."
            )
        seed = secrets.randbelow(10**6) if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        players: list[AI] = []
        given = [
            bundled_ai(seat.ai or "skirmish") if ai is None else ai
            for seat, ai in zip(board.seats, seated, strict=True)
        ]
        read: dict[object, AI] = {}  # an AI that takes several seats is read once
        for ai in given:
            key = ai if isinstance(ai, str | PathLike) else id(ai)
            if key not in read:
                read[key] = as_ai(ai)
            players.append(read[key])
        if plants is None:
            plants = [ai.starting_plants or usual for ai, usual in zip(players, board.plant_counts(None), strict=True)]
        counts = board.plant_counts(plants)
        return cls(board, tuple(players), seed, counts, Rules().changed_by(rules), checked_budget(budget))

    def ai_at(self, player: int, turn: int, step: int = 0) -> AI:
        """Who sits in a seat at a moment, after any change of script or parameters."""
        changes = [
            change.effect.ai
            for change in self._before(player, turn, step)
            if isinstance(change.effect, NewParams | NewScript)
        ]
        return changes[-1] if changes else self.ais[player]

    def seed_at(self, player: int, turn: int, step: int = 0) -> int:
        """A seat's own seed at a moment."""
        changes = [
            change.effect.seed for change in self._before(player, turn, step) if isinstance(change.effect, NewSeed)
        ]
        return changes[-1] if changes else derive_seed(self.seed, player)

    def script_since(self, player: int, turn: int) -> int:
        """The turn from which the script in a seat has sat there."""
        return max(
            (change.turn for change in self._before(player, turn, 0) if isinstance(change.effect, NewScript)), default=0
        )

    def _before(self, player: int, turn: int, step: int) -> list[Intervention]:
        return [change for change in self.interventions if change.player == player and change.moment <= (turn, step)]

    def start(self) -> State:
        state = self.map.start(self.plants, self.rules)
        for player, ai in enumerate(self.ais):
            for piece in ai.banned:
                state.ban(player, piece)
        return state


def checked_budget(budget: Budget | None) -> Budget:
    if not isinstance(budget, Budget | None):
        raise ArgumentError(f"budget must be a Budget, such as Budget(instructions=10**8), not {budget!r}.")
    return budget or Budget()


def derive_seed(*parts: object) -> int:
    """A seed that depends on `parts` alone, in every process."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest()) & MAX_SEED
