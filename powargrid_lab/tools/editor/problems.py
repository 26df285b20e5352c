"""What is wrong with a map that is being drawn, and where."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from powargrid_lab.engine.maps.map import DEFAULT_PLANTS, Map, Seat
from powargrid_lab.engine.names import Tile
from powargrid_lab.errors import PowargridError
from powargrid_lab.tools.editor.edits import beside


class Problem(NamedTuple):
    """A `fatal` problem keeps the map from being played or saved. Any other may be what you meant."""

    text: str
    tiles: tuple[Tile, ...] = ()
    fatal: bool = False


def find(map: Map) -> list[Problem]:
    """The map's problems, with the fatal ones first."""
    found = [
        Problem(f"Player {number} needs a plant site.", fatal=True)
        for number, seat in enumerate(map.seats)
        if not seat.plants
    ]
    if not found:
        try:
            Map.from_dict(map.to_dict())
        except PowargridError as error:
            found.append(Problem(str(error), fatal=True))
    for number, seat in enumerate(map.seats):
        if lost := cut_off(seat):
            found.append(Problem(f"Player {number} starts with pieces that are cut off from its plants.", lost))
        found += _senseless_objectives(map, number)
        if seat.plants and _is_marooned(map, seat):
            found.append(Problem(f"Player {number} has no way over land to an enemy.", seat.plants[:DEFAULT_PLANTS]))
    if not map.fixed_seats and len({min(len(seat.plants), DEFAULT_PLANTS) for seat in map.seats} - {0}) > 1:
        lone = tuple(seat.plants[0] for seat in map.seats if len(seat.plants) == 1)
        found.append(Problem("The players start with different numbers of plants.", lone))
    return found


def _senseless_objectives(map: Map, number: int) -> Iterator[Problem]:
    seat, who = map.seats[number], f"Player {number}"
    destroy, protect, survive = seat.objectives

    def tiles(name: str, *, ours: bool) -> tuple[Tile, ...]:
        named = [each for each in map.structures if each.name == name]
        return tuple(at for each in named if (map.seats[each.owner].team == seat.team) == ours for at in each.tiles)

    for name in dict.fromkeys(destroy):
        if name in protect:
            yield Problem(f"{who} must both destroy and protect the {name}.")
        if own := tiles(name, ours=True):
            yield Problem(f"{who} must destroy its own team's {name}, which its weapons never hit.", own)
    for name in dict.fromkeys(protect):
        if theirs := tiles(name, ours=False):
            yield Problem(f"{who} must protect an enemy's {name}, which its own weapons hit.", theirs)
    if survive is None:
        return
    if survive > map.rules.round_limit:
        yield Problem(f"{who} must survive {survive} rounds, but games end after {map.rules.round_limit}.")
    for other, rival in enumerate(map.seats):
        rounds = rival.objectives.survive
        if rival.team == seat.team or rounds is None:
            continue
        if rounds < survive:
            yield Problem(f"{who} must survive {survive} rounds, but player {other} wins by surviving {rounds}.")
        elif rounds == survive and other > number:
            yield Problem(f"Players {number} and {other} must both survive {rounds} rounds, and draw if both do.")


def cut_off(seat: Seat) -> tuple[Tile, ...]:
    """The tiles of the starting pieces that have no power, when a match has the usual number of plants."""
    tiles = {Tile(piece.x, piece.y): piece.piece for piece in seat.pieces}
    plants = [*seat.plants[:DEFAULT_PLANTS], *(tile for tile, piece in tiles.items() if piece == "plant")]
    powered = _spread(plants, tiles.keys())
    return tuple(tile for tile in tiles if tile not in powered)


def _is_marooned(map: Map, seat: Seat) -> bool:
    enemies = {tile for other in map.seats if other.team != seat.team for tile in other.plants}
    land = {Tile(x, y) for y, row in enumerate(map.grid) for x, symbol in enumerate(row) if symbol == "."}
    return bool(enemies) and enemies.isdisjoint(_spread(seat.plants, (land - set(seat.forbidden)) | enemies))


def _spread(starts: Iterable[Tile], through: Set[Tile]) -> set[Tile]:
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        new = [tile for tile in beside(frontier.pop()) if tile in through and tile not in reached]
        reached.update(new)
        frontier += new
    return reached
