"""Changes made to a match from outside. A match is its set-up and an ordered list of these."""

from typing import Any, Literal, NamedTuple


class Intervention(NamedTuple):
    """A change for `player`, after `step` actions of the turn numbered `turn`, or else when it next moves.

    - `params`: the parameters of the AI in `value` hold from then on. The script keeps its memory.
    - `script`: the AI in `value` starts afresh. `step` is 0.
    - `seed`: `value` gives new random numbers and jitter.
    - `force`: `value` is a decision, counted within the turn, and the candidate to try first.
    - `move`: the Move in `value` is made, and the AI then thinks again with the power that is left.
    """

    turn: int
    step: int
    player: int
    kind: Literal["params", "script", "seed", "force", "move"]
    value: Any
