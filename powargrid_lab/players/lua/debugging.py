"""Playing a turn again in a process of its own, to pause it or to count where its instructions go."""

import weakref
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.lua.messages import (
    DebugCommand,
    Frame,
    Outline,
    Paused,
    PrepareDebugging,
    ProfileRow,
    TurnReply,
)
from powargrid_lab.players.lua.process import SandboxLostError
from powargrid_lab.players.lua.seat import LuaSeat, Reply
from powargrid_lab.players.protocol import Turn

SLOWER = 20  # how much longer a turn may take under a hook that watches every line
MAX_SAMPLES = 100_000
MAX_PAUSED = 2  # a widget is never forgotten, so running a cell again and again must not pile up processes

Breakpoints = Collection[tuple[str, int]]

_PAUSED: list["weakref.finalize[[], PausedTurn]"] = []  # what stops each paused process, oldest first


class Pause(NamedTuple):
    """`reason` is `start`, `step`, `breakpoint`, `fault` or `finished`. `turn` is what has been done so far."""

    reason: str
    stack: list[Frame]
    state: State
    turn: Turn


class PausedTurn:
    """A turn under the debugger. It starts paused at the first line of `turn()`.

    It holds a process until it is closed or forgotten, or until newer ones need the room. If it is
    used after that, it gets another, and finds its place by repeating every command.
    """

    pause: Pause

    def __init__(self, seat: LuaSeat, history: Sequence[Turn]) -> None:
        self._seat, self._history = seat, history
        self._commands: list[DebugCommand] = []
        with _in_time():
            self._arrive(self._start_process())

    def go(self, how: str, breakpoints: Breakpoints) -> None:
        """Step `in`, `over` or `out`, or `continue`, until the next pause."""
        if self.pause.reason not in ("fault", "finished"):
            self._arrive(self._tell(DebugCommand(how, [f"{file}:{line}" for file, line in breakpoints]), Paused))

    def evaluate(self, code: str, frame: int, may_assign: bool = False) -> str:
        """An expression's value, or its error, as text. It sees the variables of `stack[frame]`."""
        return self._tell(DebugCommand("evaluate", [code, frame, may_assign, self._local_names]), str)

    def look_again(self) -> None:
        """Read the stack's variables afresh, since an expression may have changed them."""
        self.pause = self.pause._replace(stack=self._tell(DebugCommand("look", []), Paused).stack)

    def close(self) -> None:
        self._stop()

    def _tell(self, command: DebugCommand, expected: type[Reply]) -> Reply:
        with _in_time():
            if not (self._seat.box and self._seat.box.is_running()):
                self._start_process()
            reply = self._seat.exchange(command, expected, SLOWER if command.name != "evaluate" else 1)
        self._commands.append(command)
        return reply

    def _start_process(self) -> Paused:
        """Get a process, and repeat every command so far. Returns the pause at the start of the turn."""
        _PAUSED[:] = [stop for stop in _PAUSED if stop.alive]
        while len(_PAUSED) >= MAX_PAUSED:
            _PAUSED.pop(0)()
        self._seat.catch_up([])
        self.spans, names = self._seat.ask(PrepareDebugging(), Outline, SLOWER)
        self._local_names = f" {' '.join(names)} "
        self._seat.catch_up(self._history)
        assert self._seat.box
        self._stop = weakref.finalize(self, self._seat.box.stop)  # a paused process is of no use to anyone else
        _PAUSED.append(self._stop)
        first_pause = self._seat.ask(self._seat.turn_job(self._history, "debug"), Paused, SLOWER)
        for command in self._commands:
            self._seat.exchange(command, object, SLOWER)
        return first_pause

    def _arrive(self, paused: Paused) -> None:
        self.pause = Pause(paused.reason, paused.stack, State(paused.memory), self._seat.turn_of(paused.so_far))


@contextmanager
def _in_time() -> Iterator[None]:
    try:
        yield
    except SandboxLostError:
        raise ScriptError("The script ran out of time before it could pause. The debugger has not moved.") from None


def profile(seat: LuaSeat, history: Sequence[Turn], instructions: int) -> list[ProfileRow]:
    """The instructions that each line takes in the turn after `history`.

    `instructions` is what the turn used. Small turns are counted exactly, and large ones sampled.
    """
    try:
        seat.catch_up(history)
        reply = seat.ask(seat.turn_job(history, "profile", instructions // MAX_SAMPLES | 1), TurnReply, SLOWER)
    except SandboxLostError:
        raise ScriptError("That turn ran out of time inside one library call, so it has no profile.") from None
    finally:
        seat.rest()
    return reply.profile or []
