"""What the turn loop asks of a player, and what it gets back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.state import State
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.interventions import Intervention
from powargrid_lab.players.log import Message, TurnLog, unpack
from powargrid_lab.players.orders import Order, orders_for
from powargrid_lab.players.searches import AskedSearch


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's turn. `codes` are the actions that the engine accepted, the last of which ends the turn."""

    player: int
    codes: list[int]
    packed_log: bytes
    instructions: int = 0
    fault: str | None = None
    unrepeatable: str | None = None  # why the same seed might not give this turn again

    def log(self) -> TurnLog:
        return unpack(self.packed_log)

    def error(self) -> Message:
        """The explanation of this turn's fault, and its place."""
        return self.log().console[-1]


class Place(NamedTuple):
    """One seat of one match. `first_turn` is the turn from which its present occupant has sat there."""

    start: State
    player: int
    seed: int
    budget: Budget
    interventions: Sequence[Intervention] = ()
    first_turn: int = 0
    opening: Sequence[tuple[int, Move]] = ()

    def orders(self, since: int, now: int) -> list[Order]:
        """What to carry out in turn `now`, for a seat that has heard of no intervention from turn `since` onwards."""
        return orders_for(self.interventions, self.player, since, now)


class Player(Protocol):
    """Whoever sits in one seat for one match."""

    def turn(self, history: Sequence[Turn], state: State) -> Turn:
        """Decide a turn in `state`, which `history` led to, without changing either."""

    def searches(self, history: Sequence[Turn], state: State) -> tuple[Turn, list[AskedSearch]]:
        """Decide a turn, and give with it each of its searches as the AI asked for it."""

    def close(self) -> None:
        """Let go of what the seat holds. A later `turn` must still work."""
