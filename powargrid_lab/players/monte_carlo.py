"""An example of an AI written in Python."""

from functools import partial

from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.state import State
from powargrid_lab.players.python.game import Game
from powargrid_lab.search.position import Position


def monte_carlo(game: Game, playouts: int = 4, turns: int = 2) -> None:
    """Try each legal move, play on at random for a few turns, and make the move that leaves the best board."""
    while True:
        now, choice = game.state, game.decision("move")
        seeds = [game.random.getrandbits(32) for _ in range(playouts)]  # the same luck for every move
        for action in now.legal_actions():
            move, totals = now.decode(action), dict.fromkeys(("plants", "pieces", "closeness"), 0.0)
            if move.action == "overcharge":
                continue  # it pays at once, and the plant burns out beyond the horizon
            for seed in seeds:
                future = now.copy()
                future.apply(action)
                future.playout(seed, turns - (move.action == "end"), overcharge=False)
                for term, value in judge(future, game.me).items():
                    totals[term] += value / playouts
            choice.add(None if move.x is None or move.y is None else (move.x, move.y), totals, move)
        _, move = choice.take_best(partial(_make, game))
        if move.action == "end":
            return


def judge(state: State, me: int) -> dict[str, float]:
    """Random play seldom finishes a game, so a playout is judged by the board that it leaves."""
    board, teams = Position(state), state.each_player("team")
    owner, hp, plant = board.owner, board.hp, board.piece == "plant"
    ours = owner == me
    theirs = sum(owner == seat for seat, team in enumerate(teams) if team != teams[me]) > 0
    (y, x), (v, u) = ours.nonzero(), (theirs & plant).nonzero()
    gap = (abs(x[:, None] - u) + abs(y[:, None] - v)).min() if len(x) and len(u) else 0
    return {
        "plants": 30.0 * (hp[ours & plant].sum() - hp[theirs & plant].sum()),
        "pieces": -1.0 * hp[theirs & ~plant].sum(),
        "closeness": -10.0 * gap,
    }


def _make(game: Game, _tile: object, move: Move) -> object:
    return move.action == "end" or game.play(move)
