"""Making a map symmetric. What is seat 0's on one side is seat 1's on the other, and so with 2 and 3."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.names import Tile
from powargrid_lab.tools.editor import edits
from powargrid_lab.tools.editor.edits import Brush


class Mirror(NamedTuple):
    """Which of the coordinates are reversed."""

    across: bool
    down: bool

    def tile(self, map: Map, x: int, y: int) -> Tile:
        width, height = edits.size(map)
        return Tile(width - 1 - x if self.across else x, height - 1 - y if self.down else y)

    def direction(self, direction: str) -> str:
        swaps = {"east": "west", "west": "east"} if self.across else {}
        swaps |= {"north": "south", "south": "north"} if self.down else {}
        return swaps.get(direction, direction)


MIRRORS = {"left-right": Mirror(True, False), "top-bottom": Mirror(False, True), "half turn": Mirror(True, True)}


def paint(map: Map, brush: Brush, tiles: Sequence[Tile], mirror: Mirror) -> Map:
    """Paint the tiles and their images. Where the two meet, the tiles themselves win."""
    images = [mirror.tile(map, *tile) for tile in tiles]
    if brush.kind != "forbidden":
        own = set(tiles)
        images = [image for image in images if image not in own]
    other = brush._replace(seat=_partner(map, brush.seat), direction=mirror.direction(brush.direction))
    return edits.paint(edits.paint(map, other, images) if images else map, brush, tiles)


def reflect(map: Map, mirror: Mirror) -> Map:
    """Replace the second half of the board, the right or the bottom, with an image of the first.

    For a half turn, the cut is across the longer axis.
    """
    width, height = edits.size(map)
    board = [Tile(x, y) for y in range(height) for x in range(width)]
    order = 1 if width > height else -1  # by columns, or by rows
    images = {tile: image for tile in board if (image := mirror.tile(map, *tile))[::order] > tile[::order]}
    map = kept = edits.erase(map, set(images.values()))

    def copies(tiles: Sequence[Tile]) -> list[Tile]:
        return [images[tile] for tile in tiles if tile in images]

    for terrain, symbol in edits.TERRAIN.items():
        map = edits.paint(map, Brush(terrain), copies([tile for tile in board if kept.grid[tile.y][tile.x] == symbol]))
    for number, seat in enumerate(kept.seats):
        partner = _partner(map, number)
        map = edits.paint(map, Brush("plant", partner), copies(seat.plants))
        map = edits.paint(map, Brush("forbidden", partner), copies(seat.forbidden))
        pieces = [
            each._replace(x=at.x, y=at.y, player=partner, direction=each.direction and mirror.direction(each.direction))
            for each in seat.pieces
            for at in copies([Tile(each.x, each.y)])
        ]
        map = edits.with_seat(map, partner, pieces=(*map.seats[partner].pieces, *pieces))
    twins = [
        each._replace(owner=_partner(map, each.owner), tiles=tuple(copies(each.tiles))) for each in kept.structures
    ]
    return replace(map, structures=(*kept.structures, *(twin for twin in twins if twin.tiles)))


def _partner(map: Map, seat: int) -> int:
    """The last of an odd number of seats is its own."""
    return min(seat ^ 1, len(map.seats) - 1)
