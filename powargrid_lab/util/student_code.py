"""Calling a function that a student wrote, which may raise, loop without end or wait for ever."""

import contextvars
import math
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from types import FrameType
from typing import TypeAlias

from powargrid_lab.util import bundled

MOST_YIELDED = 1_000_000  # items that are taken from a generator
TIME_TO_STOP = 0.5  # seconds
THREAD_NAME = "powargrid student"

_LIBRARIES = (str(bundled.PACKAGE), "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
_Tracer: TypeAlias = Callable[[FrameType, str, object], "_Tracer | None"]  # as `sys.settrace` takes


class Failed(Exception):
    """The function gave no result. The message is for the student, and `__cause__` is what the function raised."""


class Unfinished(Failed):
    """The function was still running or waiting at its limit, so calling it again would only add to the wait."""


class EmptyQueue(Unfinished):
    """The function was waiting for a queue, so more time would not help."""


class Stop(BaseException):
    """For a callback to end the call with a message. The student's own `except Exception` lets it through."""


class _OutOfTime(BaseException):
    """Raised inside the student's code, at whatever line it has reached."""


def call(
    function: Callable[..., object], arguments: Sequence[object], seconds: float, lines: float = math.inf
) -> object:
    """The function's result, with an iterator made into a list. Raises `Failed` if there is none.

    The function may take `seconds`, and run so many `lines` of its own code. One that is waiting, or is inside a
    library, cannot be stopped. It is left behind in its thread, and ends if it ever comes back to its own code.
    """
    run = _Run(function, arguments, lines)
    try:
        run.start()
        run.finished.wait(min(seconds, threading.TIMEOUT_MAX))
    finally:
        run.halt()  # after an interrupt too
    if frame := run.frame():
        raise _left_behind(
            frame, f"It had not returned after {seconds:g} s{run.place(traceback.extract_stack(frame))}."
        )
    run.join()
    if isinstance(run.error, _OutOfTime):
        limit = f"{seconds:g} s" if run.was_halted else f"{lines:,} lines"
        place = run.place(traceback.extract_tb(run.error.__traceback__))
        raise Unfinished(f"Stopped after {limit}{place}. Does a loop never end?")
    if isinstance(run.error, Stop):
        raise Failed(str(run.error)) from run.error
    if run.error is not None:
        place = run.place(traceback.extract_tb(run.error.__traceback__))
        reason = f": {run.error!s:.300}" if str(run.error) else "."
        raise Failed(f"It raised {type(run.error).__name__}{place}{reason}") from run.error
    return run.result


def _left_behind(frame: FrameType, message: str) -> Unfinished:
    if any(each.f_globals.get("__name__") == "queue" for each, _ in traceback.walk_stack(frame)):
        return EmptyQueue(
            f"{message} The get() of an empty queue waits for ever. A queue is true even when it is empty, "
            "so loop with `while not frontier.empty()`."
        )
    return Unfinished(f"{message} Is it waiting for something?")


class _Run(threading.Thread):
    """One call. Counting lines stops a loop; being a thread lets the caller walk away from a wait."""

    def __init__(self, function: Callable[..., object], arguments: Sequence[object], lines: float) -> None:
        super().__init__(name=THREAD_NAME, daemon=True)
        self.result: object = None
        self.error: BaseException | None = None
        self.was_halted = False
        self.finished = threading.Event()  # is_alive() turns false if a join() is interrupted, in Python 3.11
        self._function = function
        self._arguments = arguments
        self._lines_left = lines
        self._own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
        self._callers_context = contextvars.copy_context()  # holds NumPy's settings, and the cell to print under

    def run(self) -> None:
        sys.settrace(self._enter)
        try:
            result = self._callers_context.run(self._function, *self._arguments)
            self.result = list(islice(result, MOST_YIELDED)) if isinstance(result, Iterator) else result
        except BaseException as error:
            self.error = error
        self.finished.set()

    def halt(self) -> None:
        """Stop a loop that is still going. `while True: pass` never reaches a new line, so watch its every step."""
        if frame := self.frame():
            self.was_halted = True
            self._lines_left = 0
            frame.f_trace_opcodes = True
            self.finished.wait(TIME_TO_STOP)

    def place(self, stack: traceback.StackSummary) -> str:
        """The innermost line that is the student's, as the end of a clause."""
        for frame in reversed(stack):
            if self._is_students(frame.filename):
                source = f", at `{frame.line}`" if frame.line else ""
                return f" in {frame.name}, line {frame.lineno}{source}"
        return ""

    def frame(self) -> FrameType | None:
        """Where the call is now; None once it is over."""
        return None if self.finished.is_set() else sys._current_frames().get(self.ident or 0)

    def _is_students(self, file: str) -> bool:
        return file == self._own_file or not file.startswith(_LIBRARIES)

    def _enter(self, frame: FrameType, _event: str, _argument: object) -> _Tracer | None:
        return self._count if self._is_students(frame.f_code.co_filename) else None

    def _count(self, _frame: FrameType, _event: str, _argument: object) -> _Tracer:
        self._lines_left -= 1
        if self._lines_left < 0:
            sys.setprofile(self._count_again)
            raise _OutOfTime
        return self._count

    def _count_again(self, frame: FrameType, event: str, argument: object) -> None:
        """Python stops tracing once a tracer raises, and a bare `except:` may have swallowed the stop."""
        sys.settrace(self._enter)
        frame.f_trace = self._enter(frame, event, argument)
