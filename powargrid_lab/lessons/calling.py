"""Calling a student's function, which may raise, change its arguments, print a great deal or never return."""

import inspect
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from types import FrameType
from typing import Any

import numpy as np

from powargrid_lab import bundled
from powargrid_lab.lessons.feedback import NotDone, Wrong

MOST_LINES = 1_000_000  # of the student's own code in one call, which is plenty for boards this small
PATIENCE = 10.0  # seconds, for a call that runs no lines because it is waiting
MOST_PRINTED = 600  # characters

_LIBRARIES = (str(bundled.PACKAGE), "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


class Stuck(Wrong):
    """The function did not come back, so trying it on more boards would only add to the wait."""


class _Stop(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


class Answer:
    """A student's function. Calling it gives its result, or raises `Wrong` or `NotDone`."""

    def __init__(self, function: Any, parameters: str, slow: bool = False) -> None:
        """`parameters` names what it takes, as in `"cost, start"`. A `slow` one is waited for much longer."""
        self.function, self.parameters = function, parameters.split(", ")
        self.name = name if (name := getattr(function, "__name__", "")).isidentifier() else "answer"
        self._patience = PATIENCE * (12 if slow else 1)
        self._arguments: tuple[Any, ...] = ()
        self._printed = ""
        if not callable(function):
            raise Wrong(f"Give the function itself, with no brackets after its name, not {function!r:.60}.")
        try:
            inspect.signature(function).bind(*self.parameters)
        except (TypeError, ValueError):
            raise Wrong(f"The function must take ({parameters}).") from None

    def __call__(self, *arguments: Any) -> Any:
        copies = [each if callable(each) else deepcopy(each) for each in arguments]
        self._arguments, run, printed = arguments, _Run(self.function, copies), StringIO()
        try:
            with redirect_stdout(printed):
                run.start()
                run.join(self._patience)
                run.halt()
            stuck = run.is_alive()
        finally:
            run.lines_left, self._printed = 0, printed.getvalue()
        if stuck:
            raise Stuck(
                f"It had not returned after {self._patience:g} seconds. Is it waiting for something? "
                "The get() of an empty queue.Queue or PriorityQueue waits for ever."
            )
        if run.error:
            raise _explained(run.error)
        for name, before, after in zip(self.parameters, arguments, copies, strict=True):
            if not (np.array_equal(before, after) if isinstance(before, np.ndarray) else before == after):
                raise Wrong(f"It changes {name}, which its caller still needs. Work on a copy.")
        return run.result

    def latest_call(self) -> str:
        """Code that repeats the latest call, and what that call printed."""
        text = f"To try it yourself:\n{self.name}({', '.join(map(_as_code, self._arguments))})"
        if printed := self._printed.rstrip():
            text += f"\n\nIt printed:\n{printed[:MOST_PRINTED]}{'…' * (len(printed) > MOST_PRINTED)}"
        return text


class _Run(threading.Thread):
    """One call. Counting lines stops a loop; being a thread lets the caller walk away from a wait."""

    def __init__(self, function: Callable[..., Any], arguments: list[Any]) -> None:
        super().__init__(name="powargrid exercise", daemon=True)
        self.function, self.arguments, self.lines_left = function, arguments, MOST_LINES
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        sys.settrace(self._enter)
        try:
            result = self.function(*self.arguments)
            self.result = _listed(result) if isinstance(result, Iterator) else result
        except BaseException as error:
            self.error = error

    def halt(self) -> None:
        """Stop a loop that is still going. `while True: pass` never reaches a new line, so watch its every step."""
        if self.is_alive() and (frame := sys._current_frames().get(self.ident or 0)):
            self.lines_left, frame.f_trace_opcodes = 0, True
            self.join(0.5)

    def _enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        return None if frame.f_code.co_filename.startswith(_LIBRARIES) else self._count

    def _count(self, _frame: FrameType, _event: str, _argument: object) -> Any:
        self.lines_left -= 1
        if self.lines_left < 0:
            sys.setprofile(self._count_again)
            raise _Stop
        return self._count

    def _count_again(self, frame: FrameType, event: str, argument: object) -> None:
        """Python stops tracing once a tracer raises, and a bare `except:` may have swallowed the stop."""
        sys.settrace(self._enter)
        frame.f_trace = self._enter(frame, event, argument)


def _listed(items: Iterator[Any]) -> list[Any]:
    return [item for item, _ in zip(items, range(MOST_LINES), strict=False)]


def _explained(error: BaseException) -> Exception:
    if isinstance(error, NotImplementedError):
        return NotDone('Put your code in place of "raise NotImplementedError", and run the cell again.')
    frames = [each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(_LIBRARIES)]
    place = "".join(f" in {frame.name}, line {frame.lineno}" for frame in frames[-1:])
    if isinstance(error, _Stop):
        return Wrong(f"It ran for too long, and was stopped{place}. Does a loop never end?")
    source = f", at `{frames[-1].line}`" if frames and frames[-1].line else ""
    return Wrong(f"It raised {type(error).__name__}{place}{source}: {error!s:.300}")


def _as_code(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})".replace("inf", "np.inf").replace(".0,", ",").replace(".0]", "]")
    return "print" if callable(value) else repr(value)
