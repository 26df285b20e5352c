"""Reading a user's grid of costs or estimates."""

import numpy as np

from powargrid_lab.errors import ArgumentError
from powargrid_lab.search.steps import Floats


def as_numbers(name: str, values: object) -> Floats:
    """`values` as an array of floats, which may share their memory.

    NumPy would turn walls marked True, or masked out, into tiles that can be walked on. Those are refused.
    """
    if type(values) is not np.ndarray and np.ma.is_masked(values):
        raise ArgumentError(f"{name} has masked tiles. To block them, give grid.astype(float).filled(np.inf).")
    try:
        grid = np.asarray(values)
        if grid.dtype.kind == "O":  # such as a table of pandas' nullable types
            grid = np.array(grid.tolist())
        if grid.dtype.kind in "fiuO":
            return grid.astype(np.float64, copy=not grid.flags.writeable)
    except (TypeError, ValueError, OverflowError) as error:
        raise ArgumentError(f"{name} must be a rectangular grid of numbers: {error}") from None
    if grid.dtype.kind == "b":
        raise ArgumentError(
            f"{name} must be a grid of numbers, not of booleans: True could mean a wall or an open tile. "
            "For costs, write np.where(walls, np.inf, 1) or np.where(is_open, 1, np.inf)."
        )
    found = "text" if grid.dtype.kind in "US" else grid.dtype.name
    raise ArgumentError(f"{name} must be a rectangular grid of numbers, not of {found}.")
