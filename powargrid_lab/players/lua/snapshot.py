"""Keeping the script's picture of the board up to date, by telling it only what has changed."""

from powargrid_lab.engine import actions, turns
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints, Records
from powargrid_lab.util.jit import compiled

FIELDS = 9  # numbers for each changed tile, as `host/board.lua` reads them
HEADER = 1 + 2 * n.MAX_PLAYERS


@compiled
def changes(games: Records, tiles: Records, player: int, seen: Ints, out: Ints) -> int:
    """Write the round, each player's power and income, and the tiles that differ from `seen`.

    `seen` holds one fingerprint for each tile, and starts as zeros. Returns how much was written.
    """
    game, size = games[0], 1
    out[0] = game.round
    for each in range(game.players):
        out[size], out[size + 1] = game.power[each], turns.next_income(game, tiles, each)
        size += 2
    for at in range(len(tiles)):
        tile = tiles[at]
        site = max(-1, actions.site(game, tiles, at, player))
        fingerprint = site + 1
        if tile.kind != n.EMPTY:
            small = (tile.kind + 1) << 9 | tile.owner << 5 | tile.charges << 3 | tile.direction << 1 | tile.overcharged
            fingerprint |= (tile.distance + 1) << 15 | small << 30 | tile.hp << 42
        if fingerprint != seen[at]:
            seen[at] = fingerprint
            out[size], out[size + 1], out[size + 2], out[size + 3] = at, site, tile.kind, tile.owner
            out[size + 4], out[size + 5], out[size + 6] = tile.hp, tile.charges, tile.direction
            out[size + 7], out[size + 8] = tile.overcharged, tile.distance
            size += FIELDS
    return size
