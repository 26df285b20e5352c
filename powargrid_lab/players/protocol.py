"""What the turn loop asks of a player, and what it gets back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from powargrid_lab.engine.state import State
from powargrid_lab.players.log import TurnLog, unpack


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


class Player(Protocol):
    """Whoever sits in one seat for one match."""

    def turn(self, history: Sequence[Turn], state: State) -> Turn:
        """Decide a turn in `state`, which `history` led to, without changing either."""

    def close(self) -> None:
        """Let go of what the seat holds. A later `turn` must still work."""
