"""The compiled functions that Python calls. `games` is an array of one GAME record."""

from powargrid_lab.engine import actions, network, turns
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Game, Ints, Records
from powargrid_lab.engine.noise import noise
from powargrid_lab.util.jit import compiled, helper

_VERB_COUNT = len(n.VERBS)


@compiled
def begin(games: Records, tiles: Records) -> None:
    """Power a board that has just been laid out, and start the first turn."""
    network.rewire(games[0], tiles)
    turns.start_turn(games[0], tiles)


@compiled
def rewire(games: Records, tiles: Records) -> None:
    """Power a board that has been laid out in mid-game."""
    network.rewire(games[0], tiles)


@helper
def _apply(game: Game, tiles: Records, events: Records, action: int) -> int:
    if game.ending != n.PLAYING:
        return n.GAME_OVER
    verb, at = divmod(action, len(tiles))
    ends_turn = verb == n.END or verb == n.RESIGN
    if 0 <= verb < _VERB_COUNT and not ends_turn:
        return actions.act(game, tiles, verb, at)
    if at != 0 or not ends_turn:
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
    return actions.list_legal(games[0], tiles, out, n.END) if games[0].ending == n.PLAYING else 0


@compiled
def playout(games: Records, tiles: Records, events: Records, out: Ints, seed: int, turns: int, verbs: int) -> int:
    """Do legal actions at random for some turns, or until the game ends. Return how many."""
    game, done = games[0], 0
    while game.ending == n.PLAYING and turns != 0:
        action = out[int(noise(seed, done) * actions.list_legal(game, tiles, out, verbs))]
        _apply(game, tiles, events, action)
        turns -= action == n.END * len(tiles)
        done += 1
    return done


@compiled
def price(games: Records, tiles: Records, action: int) -> int:
    """What an action other than `end` would cost the mover, or why it cannot be done whatever the power."""
    verb, at = divmod(action, len(tiles))
    return actions.price(games[0], tiles, verb, at, games[0].mover)


@compiled
def site(games: Records, tiles: Records, at: int) -> int:
    return actions.site(games[0], tiles, at, games[0].mover)


@compiled
def next_income(games: Records, tiles: Records, player: int) -> int:
    return turns.next_income(games[0], tiles, player)


@compiled
def surcharged(games: Records, base: int, steps: int) -> int:
    return actions.surcharged(games[0], base, steps)
