"""Playing a turn again in a process of its own, to pause it or to count where its instructions go."""

import weakref
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.lua.process import SandboxLostError
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Turn

SLOWER = 20  # how much longer a turn may take under a hook that watches every line
MAX_SAMPLES = 100_000

Breakpoints = Collection[tuple[str, int]]


class Frame(NamedTuple):
    """One call on a paused script's stack. The values of its variables are shown as text."""

    file: str
    line: int
    function: str
    locals: dict[str, str]
    upvalues: dict[str, str]


class Pause(NamedTuple):
    """`reason` is `start`, `step`, `breakpoint`, `fault` or `finished`. `turn` is what has been done so far."""

    reason: str
    stack: list[Frame]
    state: State
    turn: Turn


class PausedTurn:
    """A turn under the debugger. It starts paused at the first line of `turn()`."""

    def __init__(self, seat: LuaSeat, history: Sequence[Turn]) -> None:
        self._seat = seat
        self._resume(lambda: (seat.catch_up(history), seat.play(history, ("debug",), SLOWER))[1])
        assert seat.box
        self.close = weakref.finalize(self, seat.box.stop)  # a paused process is of no use to anyone else

    def go(self, how: str, breakpoints: Breakpoints) -> None:
        """Step `in`, `over` or `out`, or `continue`, until the next pause."""
        if self.pause.reason not in ("fault", "finished"):
            self._resume(lambda: self._seat.answer((how, [f"{file}:{line}" for file, line in breakpoints]), SLOWER))

    def evaluate(self, expression: str, frame: int) -> str:
        """An expression's value, or its error, as text. It sees the variables of `stack[frame]`."""
        try:
            return str(self._seat.answer(("evaluate", [expression, frame])))
        except SandboxLostError:
            raise ScriptError("The script ran out of time, or the debugger was closed. Start it again.") from None

    def _resume(self, run: Any) -> None:
        try:
            reason, frames, memory, fields = run()
        except SandboxLostError:
            raise ScriptError("The script ran out of time, or the debugger was closed. Start it again.") from None
        turn = Turn(self._seat.player, *fields)
        self.pause = Pause(reason, [Frame(*frame) for frame in frames], State(memory), turn)


def profile(seat: LuaSeat, history: Sequence[Turn], instructions: int) -> list[tuple[str, int, str, int, int]]:
    """Rows of file, line, function, the line that defines it, and instructions, for the turn after `history`.

    `instructions` is what the turn used. Small turns are counted exactly, and large ones sampled.
    """
    try:
        seat.catch_up(history)
        rows: list[tuple[str, int, str, int, int]]
        _, rows = seat.play(history, ("profile", instructions // MAX_SAMPLES | 1), SLOWER)
    except SandboxLostError:
        raise ScriptError("That turn ran out of time inside one library call, so it has no profile.") from None
    finally:
        seat.rest()
    return rows
