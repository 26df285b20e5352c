"""The parameters that a script declares, and the check of values given for them."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from powargrid_lab.errors import AIError, unknown
from powargrid_lab.util.arguments import native

Value: TypeAlias = bool | int | float | str


@dataclass(frozen=True)
class Parameter:
    """A setting of an AI. A number lies from `min` to `max`; text is one of `choices`, if there are any."""

    name: str
    default: Value
    description: str = ""
    min: float | None = None
    max: float | None = None
    whole: bool = False
    choices: tuple[Value, ...] = ()

    def check(self, value: Value, ai: str) -> None:
        what = f"{ai}'s parameter {self.name}"
        if self.choices and value not in self.choices:
            raise AIError(unknown(f"value for {what}:", value, map(str, self.choices)))
        if _kind(value) != _kind(self.default):
            raise AIError(f"{what} must be {_kind(self.default)}, not {value!r}.")
        if isinstance(value, bool | str):
            return
        if self.whole and value != int(value):
            raise AIError(f"{what} must be a whole number, not {value!r}.")
        if self.min is not None and value < self.min:
            raise AIError(f"{what} must be at least {self.min}, not {value!r}.")
        if self.max is not None and value > self.max:
            raise AIError(f"{what} must be at most {self.max}, not {value!r}.")


def plain(name: str, value: Any) -> Value:
    """A value as Lua will see it, so that `8`, `8.0` and `np.int64(8)` are one and the same."""
    value = native(value)
    if isinstance(value, bool | str):
        return value
    if isinstance(value, int | float) and abs(value) < 1e300:
        number = float(value)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    raise AIError(f"The parameter {name} must be a finite number, text, True or False, not {value!r}.")


def _kind(value: Value) -> str:
    return "True or False" if isinstance(value, bool) else "text" if isinstance(value, str) else "a number"
