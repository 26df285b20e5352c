"""Reading what a student's function returned. Each reader raises `Wrong` if that is not what was asked for."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

from powargrid_lab.tools.lessons.feedback import Wrong

Tile = tuple[int, int]

ROUNDING = 1e-9


def as_tile(given: Any) -> Tile:
    try:
        x, y = given
        if x == int(x) and y == int(y):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise Wrong(f"A tile is a pair of whole numbers, (x, y), but it gave {given!r:.60}.")


def as_tiles(given: object) -> list[Tile]:
    if isinstance(given, str) or not isinstance(given, Iterable) or getattr(given, "ndim", None) == 0:
        raise _not_a("collection of (x, y) tiles", given)
    return [as_tile(each) for each in given]


def as_number(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or math.isnan(given):
        raise _not_a("number", given)
    return float(given)


def as_truth(given: object) -> bool:
    if not isinstance(given, bool | np.bool_):
        raise _not_a("truth value, True or False", given)
    return bool(given)


def _not_a(wanted: str, given: object) -> Wrong:
    hint = " Is a return missing?" if given is None else ""
    return Wrong(f"It must return a {wanted}, but it returned {given!r:.60}.{hint}")
