"""A student's function as the answer to an exercise: it may also change its arguments or print a great deal."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from numbers import Real
from typing import cast

import numpy as np

from powargrid_lab.tools.lessons.feedback import NotDone, Wrong
from powargrid_lab.tools.lessons.results import ROUNDING
from powargrid_lab.util import student_code

MOST_LINES = 1_000_000  # of the student's own code in one call, which is plenty for boards this small
PATIENCE = 10.0  # seconds, for a call that runs no lines because it is waiting
MOST_PRINTED = 600  # characters


class Stuck(Wrong):
    """The function did not come back, so trying it on more boards would only add to the wait."""


class BadIndex(Wrong):
    """The function raised IndexError."""


class Answer:
    """A student's function. Calling it gives its result, or raises `Wrong` or `NotDone`."""

    def __init__(self, function: object, parameters: str, slow: bool = False) -> None:
        """`parameters` names what it takes, as in `"cost, start"`. A `slow` one is waited for much longer."""
        self.parameters = parameters.split(", ")
        self.name = name if (name := getattr(function, "__name__", "")).isidentifier() else "answer"
        self._patience = PATIENCE * (12 if slow else 1)
        self._arguments: tuple[object, ...] = ()
        self._printed = ""
        if not callable(function):
            raise Wrong(f"Give the function itself, with no brackets after its name, not {function!r:.60}.")
        self.function = function
        try:
            inspect.signature(function).bind(*self.parameters)
        except (TypeError, ValueError):
            raise Wrong(f"The function must take ({parameters}).") from None

    def __call__(self, *arguments: object) -> object:
        copies = [each if callable(each) else deepcopy(each) for each in arguments]
        self._arguments, printed = arguments, StringIO()
        try:
            with redirect_stdout(printed):
                result = student_code.call(self.function, copies, self._patience, MOST_LINES)
        except student_code.Failed as failure:
            raise _explained(failure) from None
        finally:
            self._printed = printed.getvalue()
        for name, before, after in zip(self.parameters, arguments, copies, strict=True):
            if not (np.array_equal(before, np.asarray(after)) if isinstance(before, np.ndarray) else before == after):
                raise Wrong(f"It changes {name}, which its caller still needs. Work on a copy.")
        return result

    def name_mistake(
        self, fault: Wrong, mistakes: Mapping[str, Callable[..., float]], cases: Sequence[tuple[object, ...]]
    ) -> None:
        """Give the fault a hint, if the answer agrees in every case with the mistaken formula kept under that hint."""
        if fault.hint or isinstance(fault, Stuck):
            return
        try:
            results = [self(*case) for case in cases]
        except (Wrong, NotDone):
            return
        if not all(isinstance(result, Real | np.bool_) for result in results):
            return
        for hint, formula in mistakes.items():
            pairs = zip(cast(list[float], results), cases, strict=True)
            if all(math.isclose(result, formula(*case), abs_tol=ROUNDING) for result, case in pairs):
                fault.hint = hint
                return

    def latest_call(self) -> str:
        """Code that repeats the latest call, and what that call printed."""
        text = f"To try it yourself:\n{self.name}({', '.join(map(_as_code, self._arguments))})"
        if printed := self._printed.rstrip():
            text += f"\n\nIt printed:\n{printed[:MOST_PRINTED]}{'…' * (len(printed) > MOST_PRINTED)}"
        return text


def _explained(failure: student_code.Failed) -> Exception:
    if isinstance(failure, student_code.Unfinished):
        return Stuck(str(failure))
    if isinstance(failure.__cause__, NotImplementedError):
        return NotDone('Put your code in place of "raise NotImplementedError", and run the cell again.')
    if isinstance(failure.__cause__, IndexError):
        return BadIndex(str(failure))
    return Wrong(str(failure))


def _as_code(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})".replace("inf", "np.inf").replace(".0,", ",").replace(".0]", "]")
    return "print" if callable(value) else repr(value)
