"""Playing a turn again in a process of its own, to pause it or to count where its instructions go."""

import weakref
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.lua.outline import Span
from powargrid_lab.players.lua.process import SandboxLostError
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.protocol import Turn

SLOWER = 20  # how much longer a turn may take under a hook that watches every line
MAX_SAMPLES = 100_000
MAX_PAUSED = 2  # a widget is never forgotten, so running a cell again and again must not pile up processes

Breakpoints = Collection[tuple[str, int]]

_AWAKE: list[Any] = []  # what stops each paused process, oldest first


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
    """A turn under the debugger. It starts paused at the first line of `turn()`.

    It holds a process until it is closed or forgotten, or until newer ones need the room. If it is
    used after that, it gets another, and finds its place by repeating all that it was told.
    """

    pause: Pause

    def __init__(self, seat: LuaSeat, history: Sequence[Turn]) -> None:
        self._seat, self._history = seat, history
        self._told: list[tuple[str, list[Any]]] = []
        with _in_time():
            self._arrive(self._wake())

    def go(self, how: str, breakpoints: Breakpoints) -> None:
        """Step `in`, `over` or `out`, or `continue`, until the next pause."""
        if self.pause.reason not in ("fault", "finished"):
            self._arrive(self._tell(how, [f"{file}:{line}" for file, line in breakpoints]))

    def evaluate(self, code: str, frame: int, may_assign: bool = False) -> str:
        """An expression's value, or its error, as text. It sees the variables of `stack[frame]`."""
        return str(self._tell("evaluate", [code, frame, may_assign, self._local_names]))

    def look_again(self) -> None:
        """Read the stack's variables afresh, since an expression may have changed them."""
        _, frames, *_ = self._tell("look", [])
        self.pause = self.pause._replace(stack=[Frame(*frame) for frame in frames])

    def close(self) -> None:
        self._stop()

    def _tell(self, command: str, details: list[Any]) -> Any:
        with _in_time():
            if not (self._seat.box and self._seat.box.is_running()):
                self._wake()
            reply = self._seat.answer((command, details), SLOWER if command != "evaluate" else 1)
        self._told.append((command, details))
        return reply

    def _wake(self) -> Any:
        _AWAKE[:] = [stop for stop in _AWAKE if stop.alive]
        while len(_AWAKE) >= MAX_PAUSED:
            _AWAKE.pop(0)()
        self._seat.catch_up([])
        spans, names = self._seat.ask("prepare_debugging", slower=SLOWER)
        self.spans = {file: [Span(*row) for row in rows] for file, rows in spans.items()}
        self._local_names = f" {' '.join(names)} "
        self._seat.catch_up(self._history)
        assert self._seat.box
        self._stop = weakref.finalize(self, self._seat.box.stop)  # a paused process is of no use to anyone else
        _AWAKE.append(self._stop)
        reply = self._seat.play(self._history, ("debug",), SLOWER)
        for message in self._told:
            reply = self._seat.answer(message, SLOWER)
        return reply

    def _arrive(self, reply: Any) -> None:
        reason, frames, memory, fields = reply
        turn = Turn(self._seat.player, *fields)
        self.pause = Pause(reason, [Frame(*frame) for frame in frames], State(memory), turn)


@contextmanager
def _in_time() -> Iterator[None]:
    try:
        yield
    except SandboxLostError:
        raise ScriptError("The script ran out of time before it could pause. The debugger has not moved.") from None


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
