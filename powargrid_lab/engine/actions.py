"""What the mover can do during a turn, and at what price."""

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Records
from powargrid_lab.engine.network import distance, spread
from powargrid_lab.jit import helper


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
        if (tile.kind != n.TOWER and tile.kind != n.CANNON) or tile.owner != player:
            return n.NOT_YOUR_WEAPON
        if tile.distance == n.CUT_OFF:
            return n.IS_CUT_OFF
        if tile.charges == len(game.charge_costs):
            return n.FULLY_CHARGED
        return surcharged(game, game.charge_costs[tile.charges], int(tile.distance))
    steps = site(game, tiles, at, player)
    if steps < 0:
        return steps
    if verb == n.LINE and tile.kind == n.LINE:
        return n.OCCUPIED
    return surcharged(game, game.cost[min(verb, n.CANNON)], steps)


@helper
def build(game: Game, tiles: Records, verb: int, at: int) -> None:
    tile, kind = tiles[at], min(verb, n.CANNON)
    tile.distance = 0 if kind == n.PLANT else distance(game, tiles, at, game.mover)
    tile.kind, tile.owner, tile.piece = kind, game.mover, at
    tile.hp, tile.direction = game.hp[kind], verb - kind
    tiles[0].queue = at
    spread(game, tiles, 1)


@helper
def act(game: Game, tiles: Records, verb: int, at: int) -> int:
    """Build, charge or overcharge. Return the price paid, or a refusal."""
    cost = price(game, tiles, verb, at, game.mover)
    if cost < 0:
        return cost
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
