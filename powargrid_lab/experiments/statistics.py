"""Scores with intervals, and ratings, from a table of results.

The unit of evidence is the pair of games with one seed, since the seat matters so much, and
pairs with the same moves count as one.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

Z = 1.96
ELO = 400 / np.log(10)
PRIOR_ELO = 1000  # the spread of the prior, which keeps an unbeaten entrant's rating finite


def scores(results: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """For each group: `score`, its 95% interval from `low` to `high`, `games`, and `distinct` games."""
    table = _evidence(results, by)
    low, high = (table.centre + sign * Z * table.error_of_mean for sign in (-1, 1))
    table = table.assign(low=np.minimum(low, table.score).clip(0), high=np.maximum(high, table.score).clip(upper=1))
    return table[["score", "low", "high", "games", "distinct"]]


def _evidence(results: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """As in Agresti and Coull's interval, two lost and two won pairs are added, so no record is beyond doubt."""
    groups = {"observed": True, "dropna": False}
    rows = results.assign(_moves=pd.util.hash_pandas_object(results[["map", "game"]], index=False))
    pairs = rows.groupby(list(dict.fromkeys([*by, "pair", "ai"])), **groups).agg(
        _score=("score", "mean"), _moves=("_moves", "sum")
    )
    pairs = pairs.assign(_square=pairs._score**2).groupby(level=list(by), **groups)
    table = rows.groupby(list(by), **groups).agg(
        score=("score", "mean"), games=("score", "size"), distinct=("_moves", "nunique")
    )
    count = pairs._moves.nunique().to_numpy()
    table["centre"] = (table.score * count + 2) / (count + 4)
    variance = (pairs._square.mean().to_numpy() * count + 2) / (count + 4) - table.centre**2
    return table.assign(error_of_mean=np.sqrt(variance.clip(1e-9) / (count + 4)), pairs=count)


def standings(results: pd.DataFrame) -> pd.DataFrame:
    counts = results.assign(
        wins=results.score == 1, draws=results.score == 0.5, losses=results.score == 0, faults=results.fault.notna()
    )
    totals = counts.groupby("ai", observed=True)[["wins", "draws", "losses", "faults"]].sum()
    return scores(results, ["ai"]).join(totals).sort_values("score", ascending=False, kind="stable")


def ratings(results: pd.DataFrame) -> pd.DataFrame:
    """One Bradley-Terry fit over all results, in Elo points from the middle of the field, with 95% intervals."""
    table = standings(results)[["score", "games", "faults"]]
    size, place = len(table), {ai: number for number, ai in enumerate(table.index)}
    games, won = np.zeros((size, size)), np.zeros((size, size))
    for row in _evidence(results, ["ai", "opponent"]).itertuples():
        # A pairing weighs as many independent games as would be equally informative.
        weight = row.centre * (1 - row.centre) / row.error_of_mean**2 * row.pairs / (row.pairs + 4)
        at = place[row.Index[0]], place[row.Index[1]]
        games[at], won[at] = weight, weight * row.score

    strength, prior = np.zeros(size), (ELO / PRIOR_ELO) ** 2
    for _ in range(200):  # Newton's method, in short steps
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        information = games * expected * (1 - expected)
        curvature = np.diag(information.sum(axis=1) + prior) - information
        step = np.linalg.solve(curvature, (won - games * expected).sum(axis=1) - prior * strength)
        strength += step / max(1, np.abs(step).max(initial=0))
        if np.abs(step).max(initial=0) < 1e-10:
            break
    # Measured from a plain mean, one unbeaten entrant's doubt would widen everyone's interval.
    centring = np.eye(size) - np.diag(curvature) / np.trace(curvature)
    elo = ELO * centring @ strength
    error = ELO * np.sqrt(np.diag(centring @ np.linalg.inv(curvature) @ centring.T))
    fitted = pd.DataFrame({"elo": elo, "low": elo - Z * error, "high": elo + Z * error}, table.index)
    return fitted.join(table).sort_values("elo", ascending=False, kind="stable")
