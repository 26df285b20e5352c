"""Pieces on the board, and the power that flows through them."""

from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.engine.names import CUT_OFF, EMPTY, NOBODY, NOWHERE, PLANT, STRUCTURE
from powargrid_lab.util.jit import helper


@helper
def neighbour(game: Game, tiles: Records, at: int, direction: int) -> int:
    """The next tile in a direction, or NOWHERE at the edge."""
    if direction == 0:
        return at - game.width if tiles[at].y > 0 else NOWHERE
    if direction == 1:
        return at + 1 if tiles[at].x + 1 < game.width else NOWHERE
    if direction == 2:
        return at + game.width if tiles[at].y + 1 < game.height else NOWHERE
    return at - 1 if tiles[at].x > 0 else NOWHERE


@helper
def are_enemies(game: Game, player: int, other: int) -> bool:
    return other != NOBODY and game.team[other] != game.team[player]


@helper
def distance(game: Game, tiles: Records, at: int, player: int) -> int:
    """A piece's distance from its owner's plants, or an empty tile's from those of `player`."""
    if tiles[at].kind != EMPTY:
        return int(tiles[at].distance)
    least = CUT_OFF
    for direction in range(4):
        beside = neighbour(game, tiles, at, direction)
        if beside == NOWHERE or tiles[beside].owner != player or tiles[beside].distance == CUT_OFF:
            continue
        if least == CUT_OFF or tiles[beside].distance + 1 < least:
            least = tiles[beside].distance + 1
    return least


@helper
def spread(game: Game, tiles: Records, queued: int) -> None:
    """Carry power outwards, breadth first, from the tiles in the queue."""
    done = 0
    while done < queued:
        at = int(tiles[done].queue)
        done += 1
        further = tiles[at].distance + 1
        for direction in range(4):
            beside = neighbour(game, tiles, at, direction)
            if beside == NOWHERE or tiles[beside].owner != tiles[at].owner or tiles[beside].kind == STRUCTURE:
                continue
            if tiles[beside].distance == CUT_OFF or tiles[beside].distance > further:
                tiles[beside].distance = further
                tiles[queued].queue = beside
                queued += 1


@helper
def rewire(game: Game, tiles: Records) -> None:
    """Work out every piece's distance afresh."""
    plants = 0
    for at in range(len(tiles)):
        tiles[at].distance = CUT_OFF
        if tiles[at].kind == PLANT:
            tiles[at].distance = 0
            tiles[plants].queue = at
            plants += 1
    spread(game, tiles, plants)


@helper
def clear(tiles: Records, at: int) -> None:
    tile = tiles[at]
    tile.kind, tile.owner, tile.piece, tile.distance = EMPTY, NOBODY, NOWHERE, CUT_OFF
    tile.hp = tile.output = tile.charges = tile.direction = tile.overcharged = 0
