"""Costs and heuristics written in Python: a position in, a grid of numbers out."""

import traceback
from collections.abc import Callable, Sequence

import numpy as np

from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, ScriptError
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.grids import as_numbers
from powargrid_lab.search.position import Position
from powargrid_lab.search.searcher import describe_bad_value


def evaluate(function: Callable[..., object], job: str, state: State, goals: Sequence[int]) -> Floats:
    """The `cost` or `heuristic` of each tile, by its number. Raises ScriptError if the function fails."""
    extra = [[Tile(goal % state.width, goal // state.width) for goal in goals]] if job == "heuristic" else []
    try:
        return checked_grid(job, function(Position(state), *extra), (state.height, state.width)).ravel()
    except Exception as error:
        raise ScriptError(describe_error(error)) from None


def checked_grid(job: str, values: object, shape: tuple[int, int]) -> Floats:
    """What a user's function returned, as an array of that shape with no negative number or NaN."""
    grid = as_numbers(f"The {job}", np.nan if values is None else values)
    if grid.shape != shape:
        got = "None. Is a `return` missing?" if values is None else f"shape {grid.shape}."
        raise ArgumentError(f"The {job} function must return an array of shape {shape}, indexed [y, x]; not {got}")
    if not (grid >= 0).all():
        raise ArgumentError(describe_bad_value(job, grid.ravel(), shape[1]))
    return np.array(grid, order="C")


def describe_error(error: BaseException) -> str:
    """The error first, then its traceback without the frame that caught it."""
    if isinstance(error, ArgumentError | ScriptError):
        return str(error)
    frames = traceback.format_tb(error.__traceback__)[1:]
    return "".join([*traceback.format_exception_only(error), *frames]).rstrip()
