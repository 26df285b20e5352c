"""Scores with intervals, and ratings, from a table of results.

The unit of evidence is the pair of games with one seed, since the seat matters so much. `evidence`
says which repeated pairs count.
"""

from collections.abc import Collection, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from powargrid_lab.experiments import evidence

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
ELO = 400 / np.log(10)
PRIOR_ELO = 1000  # the spread of the prior, which keeps an unbeaten entrant's rating finite
_GROUPS = {"observed": True, "dropna": False}


def scores(results: pd.DataFrame, by: Sequence[str], claims: int = 1) -> pd.DataFrame:
    """For each group: `score`, its 95% interval from `low` to `high`, `games`, and `distinct` games.

    The intervals are wide enough for so many `claims` to hold all at once, by Bonferroni's inequality.
    """
    table = _estimates(results, by)
    reach = _critical_value(claims) * table.error_of_mean
    low, high = np.minimum(table.centre - reach, table.score), np.maximum(table.centre + reach, table.score)
    return table.assign(low=low.clip(0), high=high.clip(upper=1))[["score", "low", "high", "games", "distinct"]]


def uneven(results: pd.DataFrame, by: Sequence[str], claims: int | None = None) -> pd.Series:
    """Whether each group's score is not ½, allowing for the number of `claims`: by default, one for each group."""
    table = _estimates(results, by)
    lead = table.centre - 0.5
    # The spread is taken about ½. Taken about the score, it would shrink with every lucky streak.
    error = np.sqrt(table.error_of_mean**2 + lead**2 / (table.pairs + 4))
    return lead.abs() > _critical_value(len(table) if claims is None else claims) * error


def _critical_value(claims: int) -> float:
    return NormalDist().inv_cdf(1 - ALPHA / 2 / max(claims, 1))


def _estimates(results: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """As in Agresti and Coull's interval, two lost and two won pairs are added, so no interval has zero width."""
    rows = evidence.marked(results)
    groups = rows.groupby(list(by), **_GROUPS)
    score, group = groups.score.mean(), groups.ngroup().to_numpy()
    pairs = _pairs(rows, group)
    overlap = _overlap(pairs)
    count = np.minimum(_count_distinct(pairs.witness, pairs.group), np.bincount(pairs.group) / overlap)
    centre = (score.to_numpy() * count + 2) / (count + 4)
    variance = (_means(pairs.score**2, pairs.group) * count + 2) / (count + 4) - centre**2
    columns = {
        "score": score.array,
        "games": np.bincount(group),
        "distinct": _count_distinct(_numbered(rows["map"], rows.game), group),
        "centre": centre,
        "error_of_mean": np.sqrt(variance.clip(1e-9) / (count + 4)),
        "pairs": count,
        "overlap": overlap,
    }
    return pd.DataFrame(columns, score.index)


class _Pairs(NamedTuple):
    """Arrays with one item for each pair of games in each group. The last three are `evidence`'s marks."""

    group: Integers
    score: Floats
    witness: Integers
    setting: Integers
    seed: Integers


def _pairs(rows: pd.DataFrame, group: Integers) -> _Pairs:
    pair = _numbered(group, rows.pair, rows.ai)
    order = np.argsort(pair, kind="stable")
    starts = np.flatnonzero(np.diff(pair[order], prepend=-1))
    return _Pairs(
        group=group[order][starts],
        score=_means(rows.score.to_numpy(float), pair),
        witness=np.add.reduceat(rows._witness.to_numpy()[order], starts),
        setting=np.minimum.reduceat(rows._setting.to_numpy()[order], starts),
        seed=np.minimum.reduceat(rows._seed.to_numpy()[order], starts),
    )


def _overlap(pairs: _Pairs) -> Floats:
    """For each group, how many pairs are worth one independent pair: its design effect.

    All opponents and variants meet the same seeds, so an AI's luck with one seed may come up many times.
    """
    setting, seed = _numbered(pairs.group, pairs.setting), _numbered(pairs.group, pairs.seed)
    luck = pairs.score - _means(pairs.score, setting)[setting]
    luck_of_other_pairs = np.bincount(seed, luck)[seed] - luck  # those with the same seed
    shared = np.bincount(pairs.group, luck * luck_of_other_pairs)
    spread = np.bincount(pairs.group, (pairs.score - _means(pairs.score, pairs.group)[pairs.group]) ** 2)
    return 1 + shared.clip(0) / spread.clip(1e-9)


def _numbered(*columns: Integers | pd.Series) -> Integers:
    """A number for each row, counting from 0, which is the same for rows that are equal in all the columns."""
    numbers = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        codes, values = pd.factorize(column, use_na_sentinel=False)
        numbers, _ = pd.factorize(numbers * len(values) + codes)
    return numbers


def _means(values: Floats, group: Integers) -> Floats:
    return np.bincount(group, values) / np.bincount(group)


def _count_distinct(values: Integers, group: Integers) -> Integers:
    _, first_rows = np.unique(_numbered(group, values), return_index=True)
    return np.bincount(group[first_rows])


def standings(results: pd.DataFrame, field: Collection[str] = ()) -> pd.DataFrame:
    """The best first. A `field` met other opponents than the entrants did, so it is ranked apart, below them."""
    counts = results.assign(
        wins=results.score == 1, draws=results.score == 0.5, losses=results.score == 0, faults=results.fault.notna()
    )
    totals = counts.groupby("ai", observed=True)[["wins", "draws", "losses", "faults"]].sum()
    table = scores(results, ["ai"]).join(totals).sort_values("score", ascending=False, kind="stable")
    if not field:
        return table
    return table.assign(role=np.where(table.index.isin(field), "field", "entrant")).sort_values("role", kind="stable")


def ratings(results: pd.DataFrame) -> pd.DataFrame:
    """One Bradley-Terry fit over all results, in Elo points from the middle of the field, with 95% intervals."""
    results = evidence.marked(results)
    by_ai = _estimates(results, ["ai"]).sort_values("score", ascending=False, kind="stable")
    faults = results.fault.notna().groupby(results.ai, observed=True).sum()
    table = by_ai[["score", "games"]].assign(faults=faults)
    size, place = len(table), {ai: number for number, ai in enumerate(table.index)}
    games, won = np.zeros((size, size)), np.zeros((size, size))
    for row in _estimates(results, ["ai", "opponent"]).itertuples():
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
    # Measured from a plain mean, one unbeaten entrant's uncertainty would widen everyone's interval.
    centring = np.eye(size) - np.diag(curvature) / np.trace(curvature)
    elo = ELO * centring @ strength
    overlap = by_ai.overlap.to_numpy()
    error = ELO * np.sqrt(overlap * np.diag(centring @ np.linalg.inv(curvature) @ centring.T))
    fitted = pd.DataFrame({"elo": elo, "low": elo - Z * error, "high": elo + Z * error}, table.index)
    return fitted.join(table).sort_values("elo", ascending=False, kind="stable")
