"""`find_path`: the AIs' own search, on any grid of costs."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from powargrid_lab.engine.layout import Ints
from powargrid_lab.errors import ArgumentError
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.grids import as_numbers
from powargrid_lab.search.searcher import Searcher, describe_bad_value
from powargrid_lab.util.arguments import flag, is_number

MAX_TILES = 2**26
MAX_KEPT_TILES = 2**21  # the memory of a search on a larger grid is given back

_NOT_NUMBERS = (bool, np.bool_)
_thread = threading.local()


class Tiles(Sequence[tuple[int, int]]):
    """A path's tiles as `(x, y)`. It acts as a list of tuples, and `np.array(tiles)` has a row for each."""

    __slots__ = ("_numbers", "_width")

    def __init__(self, numbers: Ints, width: int) -> None:
        self._numbers, self._width = numbers, width

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> tuple[int, int]: ...
    @overload
    def __getitem__(self, index: slice) -> list[tuple[int, int]]: ...
    def __getitem__(self, index: int | slice) -> tuple[int, int] | list[tuple[int, int]]:
        if isinstance(index, slice):
            return list(Tiles(self._numbers[index], self._width))
        y, x = divmod(int(self._numbers[index]), self._width)
        return x, y

    def __iter__(self) -> Iterator[tuple[int, int]]:
        y, x = np.divmod(self._numbers, self._width)
        return zip(x.tolist(), y.tolist(), strict=True)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[np.generic]:
        return np.column_stack(np.divmod(self._numbers, self._width)[::-1]).astype(dtype or np.int64)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiles | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


class Path(NamedTuple):
    """`tiles` runs from a start to a goal. With no route it is empty, and `cost` is infinite."""

    tiles: Tiles
    cost: float
    expanded: int


def find_path(
    cost: ArrayLike,
    starts: Sequence[Sequence[int]],
    goals: Sequence[Sequence[int]],
    diagonal: bool = False,
    *,
    weight: float = 1.0,
    heuristic: ArrayLike | None = None,
) -> Path:
    """The cheapest path from any of `starts` to any of `goals`, which are lists of `(x, y)`.

    `cost[y, x]` is the cost of entering a tile, and `inf` blocks it. A diagonal step costs √2 times
    the tile, and never cuts a corner. The heuristic is the distance to the nearest goal times the
    cheapest cost, unless you give a grid of your own. `weight` multiplies it: 0 is Dijkstra, 1 is A*,
    more trades the best path for speed, and `inf` is greedy.
    """
    grid = _grid("cost", cost)
    height, width = grid.shape
    if heuristic is not None:
        heuristic = _estimates(heuristic, grid)
    diagonal = diagonal is not False and flag("diagonal", diagonal)
    if not ((type(weight) is float or is_number(weight)) and weight >= 0):
        raise ArgumentError(f"weight must be a number that is 0 or more, not {weight!r}.")
    sources, targets = tile_numbers("starts", starts, width, height), tile_numbers("goals", goals, width, height)
    searcher, ends = searcher_for(width, height), (np.array(sources, np.int64), np.array(targets, np.int64))
    path = searcher.run(grid.ravel(), *ends, diagonal=diagonal, weight=weight, h=heuristic)
    return Path(Tiles(path.copy(), width), searcher.cost, searcher.expanded)


def searcher_for(width: int, height: int) -> Searcher:
    """A searcher for grids of this size. Each thread reuses its last one if the size is the same."""
    searcher: Searcher | None = getattr(_thread, "searcher", None)
    if searcher is None or searcher.width != width or searcher.height != height:
        searcher = Searcher(width, height)
        _thread.searcher = searcher if width * height <= MAX_KEPT_TILES else None
    return searcher


def _grid(name: str, values: ArrayLike) -> Floats:
    too_large = getattr(values, "size", 0) > MAX_TILES  # known before any copy is made
    grid = np.asarray(values) if too_large else as_numbers(name, values)
    if grid.ndim == 2 and 0 < grid.size <= MAX_TILES:
        return grid
    raise ArgumentError(f"{name} must be a 2-D grid of 1 to {MAX_TILES:,} tiles, not one of shape {grid.shape}.")


def _estimates(heuristic: ArrayLike, cost: Floats) -> Floats:
    grid = _grid("heuristic", heuristic)
    if grid.shape != cost.shape:
        raise ArgumentError(f"heuristic has shape {grid.shape}, but cost has {cost.shape}.")
    if not (grid >= 0).all():
        raise ArgumentError(describe_bad_value("heuristic", grid.ravel(), grid.shape[1]))
    return grid.ravel()


def tile_numbers(name: str, tiles: Sequence[Sequence[int]], width: int, height: int) -> list[int]:
    """The numbers of the `(x, y)` that a user gave as the argument `name`."""
    numbers = []
    try:
        for x, y in tiles:
            is_truth = type(x) in _NOT_NUMBERS or type(y) in _NOT_NUMBERS
            if is_truth or not (0 <= x < width and 0 <= y < height) or x % 1 or y % 1:
                raise ArgumentError(f"({x}, {y}) in {name} is not a tile of the {width}×{height} grid.")
            numbers.append(int(y) * width + int(x))
    except (TypeError, ValueError) as error:
        if isinstance(error, ArgumentError):
            raise
        raise ArgumentError(f"{name} must be a list of (x, y), such as [(0, 0)]; not {tiles!r}.") from None
    return numbers
