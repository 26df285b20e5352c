"""Changes made to a match from outside. A match is its set-up and an ordered list of these."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from powargrid_lab.engine.moves import Move

if TYPE_CHECKING:
    from powargrid_lab.players.ai import AI


@dataclass(frozen=True)
class NewParams:
    """The parameters of `ai` hold from now on. The script keeps its memory."""

    ai: "AI"


@dataclass(frozen=True)
class NewScript:
    """`ai` takes the seat and starts afresh. This happens only at step 0."""

    ai: "AI"


@dataclass(frozen=True)
class NewSeed:
    """The player gets new random numbers and jitter."""

    seed: int


@dataclass(frozen=True)
class ForcedChoice:
    """In `decision`, which is counted within the turn, `candidate` is tried first."""

    decision: int
    candidate: int


Effect = NewParams | NewScript | NewSeed | ForcedChoice | Move


class Intervention(NamedTuple):
    """A change for `player`, after `step` actions of the turn numbered `turn`, or else when it next moves.

    If the `effect` is a Move, it is made, and the AI then thinks again with the power that is left.
    """

    turn: int
    step: int
    player: int
    effect: Effect

    @property
    def moment(self) -> tuple[int, int]:
        return self.turn, self.step
