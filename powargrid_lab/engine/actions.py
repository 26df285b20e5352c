"""What the mover can do during a turn, and at what price."""

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.network import distance, neighbour, spread
from powargrid_lab.util.jit import helper

# The tables of pieces and verbs, as arrays that compiled code can read.
_IS_WEAPON = np.array([kind in n.WEAPONS for kind in n.KINDS])
_KIND_BUILT = np.array([n.PIECES.index(verb.piece) if verb.piece else n.EMPTY for verb in n.VERBS])
_DIRECTION_BUILT = np.array([n.DIRECTIONS.index(verb.direction or "north") for verb in n.VERBS])
_FIRST_VERB = np.array([_KIND_BUILT.tolist().index(kind) for kind in range(len(n.PIECES))])
_VERB_COUNT = np.array([len(piece.symbols) for piece in n.PIECE_TYPES])  # a piece's verbs follow one another


@helper
def surcharged(game: Game, base: int, steps: int) -> int:
    """The price of something at a distance from the nearest plant."""
    return base * (100 + game.surcharge_percent * max(0, steps - 1)) // 100


@helper
def site(game: Game, tiles: Records, at: int, player: int) -> int:
    """The distance at which `player` could build on a tile, or a refusal."""
    tile = tiles[at]
    if tile.terrain != n.LAND:
        return n.NOT_LAND
    if tile.forbidden >> player & 1:
        return n.FORBIDDEN
    if tile.kind != n.EMPTY and (tile.kind != n.LINE or tile.owner != player):
        return n.OCCUPIED
    steps = distance(game, tiles, at, player)
    if steps == n.CUT_OFF:
        return n.NOT_CONNECTED if tile.kind == n.EMPTY else n.IS_CUT_OFF
    return steps


@helper
def price(game: Game, tiles: Records, verb: int, at: int, player: int) -> int:
    """What an action would cost `player`, or why it cannot be done whatever the power."""
    tile = tiles[at]
    if verb == n.OVERCHARGE:
        if tile.kind != n.PLANT or tile.owner != player:
            return n.NOT_YOUR_PLANT
        return n.ALREADY_OVERCHARGED if tile.overcharged else 0
    if verb == n.CHARGE:
        if tile.owner != player or not _IS_WEAPON[tile.kind]:
            return n.NOT_YOUR_WEAPON
        if tile.distance == n.CUT_OFF:
            return n.IS_CUT_OFF
        if tile.charges == len(game.charge_costs):
            return n.FULLY_CHARGED
        return surcharged(game, game.charge_costs[tile.charges], int(tile.distance))
    steps = site(game, tiles, at, player)
    return steps if steps < 0 else build_price(game, _KIND_BUILT[verb], tile.kind, steps)


@helper
def build_price(game: Game, kind: int, replaced: int, steps: int) -> int:
    return n.OCCUPIED if kind == replaced else surcharged(game, game.cost[kind], steps)


@helper
def list_legal(game: Game, tiles: Records, out: Ints, verbs: int) -> int:
    """Write the mover's legal actions to `out`, `end` last, and return how many there are.

    Of the verbs that build nothing, only those below `verbs` are listed.
    """
    player, count, power = game.mover, 0, game.power[game.mover]
    banned = game.banned[player]
    for at in range(len(tiles)):
        if tiles[at].owner != player or tiles[at].distance == n.CUT_OFF:
            continue
        for verb in range(n.CHARGE, verbs):
            if 0 <= price(game, tiles, verb, at, player) <= power:
                out[count] = verb * len(tiles) + at
                count += 1
        for direction in range(5):  # the four neighbours, and the piece's own tile
            there = at if direction == 4 else neighbour(game, tiles, at, direction)
            if there == n.NOWHERE or (there != at and not _is_first_beside(game, tiles, there, at)):
                continue
            steps = site(game, tiles, there, player)
            if steps < 0:
                continue
            replaced = tiles[there].kind
            for kind in range(len(_FIRST_VERB)):
                if 0 <= build_price(game, kind, replaced, steps) <= power and not banned >> kind & 1:
                    for way in range(_VERB_COUNT[kind]):
                        out[count] = (_FIRST_VERB[kind] + way) * len(tiles) + there
                        count += 1
    out[count] = n.END * len(tiles)
    return count + 1


@helper
def _is_first_beside(game: Game, tiles: Records, empty: int, at: int) -> bool:
    """Whether a tile is empty, and no powered piece before `at` touches it. So each site is listed once."""
    if tiles[empty].kind != n.EMPTY:
        return False
    for direction in range(4):
        beside = neighbour(game, tiles, empty, direction)
        if 0 <= beside < at and tiles[beside].owner == game.mover and tiles[beside].distance != n.CUT_OFF:
            return False
    return True


@helper
def build(game: Game, tiles: Records, verb: int, at: int) -> None:
    tile, kind = tiles[at], _KIND_BUILT[verb]
    tile.distance = 0 if kind == n.PLANT else distance(game, tiles, at, game.mover)
    tile.kind, tile.owner, tile.piece = kind, game.mover, at
    tile.hp, tile.direction = game.hp[kind], _DIRECTION_BUILT[verb]
    tiles[0].queue = at
    spread(game, tiles, 1)


@helper
def act(game: Game, tiles: Records, verb: int, at: int) -> int:
    """Build, charge or overcharge. Return the price paid, or a refusal."""
    cost = price(game, tiles, verb, at, game.mover)
    if cost < 0:
        return cost
    # A banned piece keeps its price, since scripts that are given none for a free site would fail.
    if _KIND_BUILT[verb] != n.EMPTY and game.banned[game.mover] >> _KIND_BUILT[verb] & 1:
        return n.BANNED
    if cost > game.power[game.mover]:
        return n.TOO_DEAR
    game.power[game.mover] -= cost
    if verb == n.CHARGE:
        tiles[at].charges += 1
    elif verb == n.OVERCHARGE:
        tiles[at].overcharged = 1
        game.power[game.mover] += game.overcharge_power
    else:
        build(game, tiles, verb, at)
    return cost
