"""Lessons 8 and 9."""

import powargrid_lab as pl


def pair_score(ai, opponent, board, seed):
    points = 0
    for seat, ais in enumerate([[ai, opponent], [opponent, ai]]):
        winner = pl.Match(board, ais, seed=seed).play().result.winner
        points += 0.5 if winner is None else winner == seat
    return points / 2


tuned = pl.AI("skirmish", plants_wanted=6, stance="attack")
