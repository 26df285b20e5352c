"""An AI's games as a whole: when they are lost, and what its power goes on."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from powargrid_lab.analysis.explaining.reading import PHASES, USES, Game

HOPELESS = 0.25  # a game is lost once its win chance stays below this
SHOWN = 0.9  # the course runs until this share of the games is over


def course(games: Sequence[Game]) -> pd.DataFrame:
    """By round: the mean `chance`, its quartiles `low` and `high`, and the share of the games that are `lost`."""
    last = max(2, int(np.quantile([game.mine.rounds for game in games], SHOWN)) + 1)
    rounds = np.arange(1, last + 1)
    chances = np.full((len(games), last), np.nan)
    for row, game in zip(chances, games, strict=True):
        if game.chances is not None:
            row[:] = game.chances[rounds.clip(max=len(game.chances) - 1)]
    low, high = np.quantile(chances, [0.25, 0.75], axis=0)
    lost = np.mean([(game.score == 0) & (rounds >= game.mine.rounds) for game in games], axis=0)
    columns = {"chance": chances.mean(axis=0), "low": low, "high": high, "lost": lost}
    return pd.DataFrame(columns, pd.Index(rounds, name="round"))


def spending(games: Sequence[Game]) -> pd.DataFrame:
    """The mean power for each use, by phase and side, in the games that reached that phase."""
    rows = {}
    for number, phase in enumerate(PHASES):
        reached = [spent for game in games if (spent := game.spent(phase)).sum(axis=1).all()]
        if reached or number == 0:
            rows[phase, "it"], rows[phase, "opponents"] = np.mean(reached or [g.spent(phase) for g in games], axis=0)
    return pd.DataFrame(list(rows.values()), pd.MultiIndex.from_tuples(rows, names=["phase", "side"]), list(USES))


def when_lost(games: Sequence[Game]) -> str:
    """In a sentence or two."""
    losses, draws = [game for game in games if game.score == 0], sum(game.score == 0.5 for game in games)
    drawn = f" It drew {draws:,} of the {len(games):,} games read." if draws else ""
    if not losses:
        return f"It lost none of the games read.{drawn}"
    end = f"ends in round {np.median([game.mine.rounds for game in losses]):.0f}"
    rounds = [(game.chances >= HOPELESS).nonzero()[0].max(initial=1) for game in losses if game.chances is not None]
    if not rounds:
        return f"A typical loss {end}.{drawn}"
    low, middle, high = np.quantile(rounds, [0.25, 0.5, 0.75], method="nearest")
    spread = f" (half of them in rounds {low} to {high})" if low < high else ""
    return (
        f"A typical loss is decided in round {middle}{spread}, when its win chance falls below {HOPELESS:.0%} "
        f"for good, and {end}.{drawn}"
    )
