"""The doors from Python into the compiled rules. `games` is an array of one GAME record."""

from powargrid_lab.engine import actions, network, turns
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.jit import compiled, helper


@compiled
def begin(games: Records, tiles: Records) -> None:
    """Power a board that has just been laid out, and start the first turn."""
    network.rewire(games[0], tiles)
    turns.start_turn(games[0], tiles)


@helper
def _apply(game: Game, tiles: Records, events: Records, action: int) -> int:
    if game.ending != n.PLAYING:
        return n.GAME_OVER
    verb, at = divmod(action, len(tiles))
    if 0 <= verb < n.END:
        return actions.act(game, tiles, verb, at)
    if at != 0 or not n.END <= verb <= n.RESIGN:
        return n.NO_SUCH_ACTION
    turns.end_turn(game, tiles, events, verb == n.RESIGN)
    return 0


@compiled
def apply(games: Records, tiles: Records, events: Records, action: int) -> int:
    """Do one action. Return its price, or a refusal."""
    return _apply(games[0], tiles, events, action)


@compiled
def apply_all(games: Records, tiles: Records, events: Records, sequence: Ints) -> int:
    """Do actions until one is refused. Return their total price, or that refusal."""
    total = 0
    for action in sequence:
        cost = _apply(games[0], tiles, events, action)
        if cost < 0:
            return cost
        total += cost
    return total


@compiled
def legal_actions(games: Records, tiles: Records, out: Ints) -> int:
    """Write every legal action to `out`, and return how many there are."""
    game, count = games[0], 0
    if game.ending != n.PLAYING:
        return 0
    power = game.power[game.mover]
    for at in range(len(tiles)):
        if tiles[at].owner == game.mover or actions.site(game, tiles, at, game.mover) >= 0:
            for verb in range(n.END):
                if 0 <= actions.price(game, tiles, verb, at, game.mover) <= power:
                    out[count] = verb * len(tiles) + at
                    count += 1
    out[count] = n.END * len(tiles)
    return count + 1


@compiled
def next_income(games: Records, tiles: Records, player: int) -> int:
    return turns.next_income(games[0], tiles, player)


@compiled
def surcharged(games: Records, base: int, steps: int) -> int:
    return actions.surcharged(games[0], base, steps)
