"""Changes to a map. Each gives a new `Map`, which may not be playable yet: `problems.py` says why."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from powargrid_lab.engine import names as n
from powargrid_lab.engine.maps.map import Map, Seat
from powargrid_lab.engine.missions import Objectives, Structure
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import Piece

TERRAIN = dict(zip(n.TERRAINS, n.TERRAIN_SYMBOLS, strict=True))
BRUSHES = (*TERRAIN, *n.PIECES, "structure", "forbidden", "erase")


class Brush(NamedTuple):
    """What to paint, and for whom. `direction` is a cannon's; `name` and `hp` are a structure's."""

    kind: str
    seat: int = 0
    direction: str = "north"
    name: str = "wall"
    hp: int = 10


def blank(width: int, height: int) -> Map:
    """Open land, with a plant for each of two players so that it can be played at once."""
    first = Tile(width // 8, height // 2)
    return Map("Untitled", ("." * width,) * height, (Seat((first,), 0), Seat((Tile(width - 1 - first.x, first.y),), 1)))


def size(map: Map) -> tuple[int, int]:
    return len(map.grid[0]), len(map.grid)


def paint(map: Map, brush: Brush, tiles: Iterable[Tile]) -> Map:
    """What is painted takes the place of what was there. Only a forbidden tile can lie under something else."""
    tiles = tuple(dict.fromkeys(tiles))
    seat = map.seats[brush.seat]
    if brush.kind == "forbidden":
        return with_seat(map, brush.seat, forbidden=tuple(dict.fromkeys(seat.forbidden + tiles)))
    if brush.kind == "plant":
        tiles = tuple(tile for tile in tiles if tile not in seat.plants)  # they keep their places in the order
    if brush.kind == "erase":
        return erase(map, set(tiles))
    if brush.kind == "land":
        return _lay(map, tiles, ".")
    map = _lay(_clear(map, set(tiles).__contains__), tiles, TERRAIN.get(brush.kind, "."))
    seat = map.seats[brush.seat]
    if brush.kind in TERRAIN:
        return map
    if brush.kind == "plant":
        return with_seat(map, brush.seat, plants=seat.plants + tiles)
    if brush.kind == "structure":
        return _build(map, Structure(brush.name, brush.seat, brush.hp, tiles))
    direction = brush.direction if brush.kind in n.DIRECTED else None
    pieces = tuple(Piece(x, y, brush.seat, brush.kind, direction=direction) for x, y in tiles)
    return with_seat(map, brush.seat, pieces=seat.pieces + pieces)


def erase(map: Map, tiles: Collection[Tile]) -> Map:
    """Leave bare land that anyone may build on."""
    seats = [replace(seat, forbidden=tuple(at for at in seat.forbidden if at not in tiles)) for seat in map.seats]
    return _lay(_clear(replace(map, seats=tuple(seats)), tiles.__contains__), tiles, ".")


def resize(map: Map, width: int, height: int) -> Map:
    """Add land, or cut the board, at the right and the bottom."""
    columns, rows = size(map)
    map = erase(map, {Tile(x, y) for x in range(columns) for y in range(rows) if x >= width or y >= height})
    seats = [
        replace(seat, opening=tuple(each for each in seat.opening if each[1].x < width and each[1].y < height))  # type: ignore[operator]
        for seat in map.seats
    ]
    grid = [row[:width].ljust(width, ".") for row in (*map.grid, *[""] * height)[:height]]
    return replace(map, grid=tuple(grid), seats=tuple(seats))


def set_players(map: Map, count: int) -> Map:
    """Add seats, each a team of its own, or drop the last ones with all that they own."""
    seats = list(map.seats[:count])
    while len(seats) < count:
        seats.append(Seat((), min(set(range(count)) - {seat.team for seat in seats})))
    return replace(map, seats=tuple(seats), structures=tuple(each for each in map.structures if each.owner < count))


def set_objectives(map: Map, seat: int, objectives: Objectives) -> Map:
    """As in a file, a map's first objective fixes its seats. They are free again when the last one goes."""
    changed = with_seat(map, seat, objectives=objectives)
    had, has = (any(any(each.objectives) for each in version.seats) for version in (map, changed))
    return changed if had == has else replace(changed, fixed_seats=has)


def with_seat(map: Map, number: int, **changes: Any) -> Map:
    seats = list(map.seats)
    seats[number] = replace(seats[number], **changes)
    return replace(map, seats=tuple(seats))


def beside(tile: tuple[int, int]) -> list[Tile]:
    x, y = tile
    return [Tile(x, y - 1), Tile(x + 1, y), Tile(x, y + 1), Tile(x - 1, y)]


def _lay(map: Map, tiles: Iterable[Tile], symbol: str) -> Map:
    rows = [list(row) for row in map.grid]
    for x, y in tiles:
        rows[y][x] = symbol
    return replace(map, grid=tuple("".join(row) for row in rows))


def _clear(map: Map, goes: Callable[[Tile], bool]) -> Map:
    seats = [
        replace(
            seat,
            plants=tuple(tile for tile in seat.plants if not goes(tile)),
            pieces=tuple(piece for piece in seat.pieces if not goes(Tile(piece.x, piece.y))),
        )
        for seat in map.seats
    ]
    left = [each._replace(tiles=tuple(tile for tile in each.tiles if not goes(tile))) for each in map.structures]
    return replace(map, seats=tuple(seats), structures=tuple(each for each in left if each.tiles))


def _build(map: Map, new: Structure) -> Map:
    """It joins any that it touches of the same name and owner, and the whole takes its hit points."""
    near = {neighbour for tile in new.tiles for neighbour in beside(tile)}
    joined = [old for old in map.structures if old[:2] == new[:2] and near.intersection(old.tiles)]
    whole = new._replace(tiles=tuple(tile for part in (*joined, new) for tile in part.tiles))
    return replace(map, structures=(*(old for old in map.structures if old not in joined), whole))
