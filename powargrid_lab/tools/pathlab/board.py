"""What the lab searches on, whether that is a game's position or a plain grid."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.engine.names import Tile
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.players.searches import Request
from powargrid_lab.tools.pathlab.console import Console
from powargrid_lab.tools.pathlab.settings import Settings
from powargrid_lab.util.arguments import in_order, is_number, is_several, whole_number
from powargrid_lab.views.scenes.records import Ground
from powargrid_lab.views.scenes.records import Piece as ScenePiece

Tiles = tuple[Tile, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Board(ABC):
    """A board never changes; painting gives a new one. `starts` and `goals` are None where the AI chooses them.

    `beneath` has the ground that paint has covered: a terrain's code in a game, and a cost on a plain grid.
    """

    BRUSHES: ClassVar[tuple[str, ...]]

    name: str
    usual: Settings
    seed: int
    starts: Tiles | None = None
    goals: Tiles | None = None
    forbidden: Tiles = ()
    diagonal: bool = False
    beneath: Mapping[Tile, float] = field(default_factory=dict)

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """`(height, width)`."""

    @property
    @abstractmethod
    def sliders(self) -> list[str]:
        """The settings that the widget has sliders for."""

    @property
    @abstractmethod
    def ground(self) -> Ground:
        """The terrain, as the views take it."""

    @property
    @abstractmethod
    def pieces(self) -> list[ScenePiece]:
        """The pieces, as the views take them."""

    @abstractmethod
    def request(self, settings: Settings, console: Console) -> Request:
        """The search to run. Raises ScriptError if the user's code fails."""

    @abstractmethod
    def _ground_at(self, tile: Tile) -> float:
        """A tile's ground, in the terms of `beneath`."""

    @abstractmethod
    def _covered(self, brush: str, tiles: Tiles) -> Self:
        """With terrain or pieces on `tiles`. The brush `erase` leaves open ground."""

    @abstractmethod
    def _with_ground(self, ground: Mapping[Tile, float]) -> Self:
        """With that ground under some tiles that have nothing on them."""

    def painted(self, brush: str, tiles: Tiles) -> Self:
        if brush not in self.BRUSHES:
            raise ArgumentError(unknown("brush", brush, self.BRUSHES))
        if brush == "forbidden":
            return replace(self, forbidden=tuple(dict.fromkeys(self.forbidden + tiles)))
        if brush == "erase":
            return self._erased(tiles)
        tiles = without(tiles, self._ends)
        beneath = {tile: self._ground_at(tile) for tile in tiles} | dict(self.beneath)
        return replace(self._covered(brush, tiles), beneath=beneath)

    def _erased(self, tiles: Tiles) -> Self:
        """Remove paint and forbidden marks, restoring the ground beneath. A tile with neither becomes open ground."""
        only_marked = without(self.forbidden, self.beneath)
        beneath = dict(self.beneath)
        uncovered = {tile: beneath.pop(tile) for tile in tiles if tile in beneath}
        for tile in self._ends:  # no wall may come back under these
            uncovered.pop(tile, None)
        board = self._covered("erase", without(tiles, only_marked))._with_ground(uncovered)
        return replace(board, beneath=beneath, forbidden=without(self.forbidden, tiles))

    @property
    def _ends(self) -> Tiles:
        return (self.starts or ()) + (self.goals or ())

    def moved(self, old: Tile, new: Tile) -> Self | None:
        """With the start or goal on `old` moved to `new`; None if there is none, or it cannot stand there."""
        for kind in ("starts", "goals"):
            ends = getattr(self, kind) or ()
            if old in ends and new not in ends and self.is_land(new):
                changes: dict[str, Any] = {kind: tuple(new if tile == old else tile for tile in ends)}
                return replace(self, **changes)
        return None

    def is_land(self, tile: Tile) -> bool:
        return bool(self.ground["grid"][tile.y][tile.x] == ".")

    def checked_tiles(self, what: str, given: object) -> Tiles:
        """Tiles of this board, from one `(x, y)` or several."""
        if not is_several(given) or not isinstance(given, Iterable):
            raise ArgumentError(f"{what} must be a list of (x, y), not {given!r}.")
        height, width = self.shape
        items = list(given)
        is_one_tile = bool(items) and is_number(items[0]) and not isinstance(given, set)
        tiles = []
        for pair in [items] if is_one_tile else items:
            place = in_order(pair)
            if place is None or len(place) != 2:
                raise ArgumentError(f"{what} must be a list of (x, y), but has {pair!r}.")
            x, y = place
            tiles.append(
                Tile(whole_number(f"x in {what}", x, 0, width - 1), whole_number(f"y in {what}", y, 0, height - 1))
            )
        return tuple(dict.fromkeys(tiles))

    def checked_ends(self, what: str, given: object) -> Tiles:
        tiles = self.checked_tiles(what, given)
        if not tiles:
            raise ArgumentError(f"{what} needs at least one tile.")
        for tile in tiles:
            if not self.is_land(tile):
                raise ArgumentError(f"{what} has {tuple(tile)}, which is blocked.")
        return tiles

    def numbers(self, tiles: Iterable[Tile]) -> Ints:
        """Each tile's index in a flattened grid. `tiles_of` is the inverse."""
        width = self.shape[1]
        return np.array([y * width + x for x, y in tiles], np.int64)


def without(tiles: Tiles, others: Iterable[Tile]) -> Tiles:
    left_out = set(others)
    return tuple(tile for tile in tiles if tile not in left_out)


def tiles_of(numbers: Ints, width: int) -> list[Tile]:
    return [Tile(number % width, number // width) for number in numbers.tolist()]
