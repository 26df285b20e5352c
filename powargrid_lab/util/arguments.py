"""Checks of the arguments that users give: numbers, flags, paths and collections."""

from collections.abc import Iterable, Mapping
from numbers import Real
from os import PathLike
from typing import Any

from powargrid_lab.errors import ArgumentError


def native(value: Any) -> Any:
    """A NumPy number, truth value or string as Python's own. Anything else is returned as it is."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def is_number(value: object) -> bool:
    """Python counts True and False as numbers, but nobody who writes one means a number."""
    value = native(value)
    return isinstance(value, Real) and not isinstance(value, bool)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Return `value` as an `int`, if it is a whole number from `low` to `high`."""
    if type(value) is int and low <= value <= high:
        return value
    number: float = native(value)
    if not (is_number(number) and low <= number <= high and number == int(number)):
        raise ArgumentError(f"{name} must be a whole number from {low:,} to {high:,}, not {number!r}.")
    return int(number)


def positive_number(name: str, value: object) -> float:
    """Return `value` as Python's own number, if it is above 0."""
    number: float = native(value)
    if not (is_number(number) and number > 0):
        raise ArgumentError(f"{name} must be a positive number, not {number!r}.")
    return number


def flag(name: str, value: object) -> bool:
    """Return `value` as a `bool`. Text such as "no" is refused, since Python would take it for True."""
    value = native(value)
    if not isinstance(value, int) or value not in (0, 1):
        raise ArgumentError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def file_path(value: object, example: str) -> str | PathLike[str]:
    """Return `value`, if it can name a file."""
    if not isinstance(value, str | PathLike) or not str(value).strip():
        raise ArgumentError(f'path must name a file, such as "{example}", not {value!r}.')
    return value


def is_several(value: object) -> bool:
    """Whether this is a collection: a list, a set, an array, a column or a generator, but not text."""
    return isinstance(native(value), Iterable) and not isinstance(value, str | bytes | PathLike)


def listed(things: Any) -> list[Any]:
    """A list of things, from several or from one. A set is sorted, because its own order differs between runs."""
    found = [native(thing) for thing in (things if is_several(things) else [things])]
    if isinstance(things, set | frozenset):
        found.sort(key=lambda thing: (thing, "") if is_number(thing) else (0, str(thing)))
    return found


def in_order(things: object) -> list[Any] | None:
    """The items of a collection in which each place has a meaning, such as `(x, y)`. None for a set or a dict."""
    is_ordered = is_several(things) and not isinstance(things, set | frozenset | Mapping)
    return listed(things) if is_ordered else None
