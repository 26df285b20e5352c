"""The difference between two AIs' scores, over the games that both played under the same conditions."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from powargrid_lab.errors import ArgumentError
from powargrid_lab.experiments import evidence, selecting, statistics
from powargrid_lab.util.arguments import listed

# Two games are twins if they differ in nothing but which of the two AIs played.
CONDITIONS = [*(name for name in evidence.SETTING if name != "ai"), "player", "seed"]


def chosen_twins(results: pd.DataFrame, ais: object, baseline: object) -> pd.DataFrame:
    """`twins`, for AIs as a user names them. None for `ais` means all that can be compared with the baseline."""
    base, *others = _labels(results, baseline)
    if others:
        raise ArgumentError("The baseline must be one AI. To compare several with it, put those first.")
    labels = [label for label in results.ai.unique() if label != base] if ais is None else _labels(results, ais)
    if base in labels:
        raise ArgumentError(f"{base} is the baseline, so it cannot also be compared with it.")
    found = twins(results, labels, base)
    lacking = [label for label in labels if label not in set(found.ai.unique())]
    if found.empty or (lacking and ais is not None):
        raise ArgumentError(
            f"{' and '.join([*lacking[:1], base])} met no common opponent with the same map, seed, seat, handicap and "
            "rules. Play both against one field, with against=. For their games with each other, see scores()."
        )
    return found


def _labels(results: pd.DataFrame, ais: object) -> list[str]:
    if not (given := listed(ais)):
        raise ArgumentError("Name at least one AI.")
    return list(results.ai[selecting.having(results.ai, given)].unique())


def twins(results: pd.DataFrame, ais: Collection[str], baseline: str) -> pd.DataFrame:
    """The rows of `ais` that have a twin among the baseline's, each with that twin's score as `_baseline`.

    The evidence is marked for the two games together: it is fresh if either game is.
    """
    rows = evidence.marked(results)
    conditions = [name for name in CONDITIONS if name in rows]
    theirs = rows[rows.ai == baseline].drop_duplicates(conditions)
    theirs = theirs[conditions].assign(_baseline=theirs.score, _their_game=theirs.game, _their_witness=theirs._witness)
    both = rows[rows.ai.isin(ais)].merge(theirs, on=conditions)
    return both.assign(
        game=evidence.fingerprints(both[["game", "_their_game"]]),
        _witness=evidence.fingerprints(both[["_witness", "_their_witness"]]),
    )


def differences(twins: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """For each group of `twins`, the mean `difference`, with intervals that all hold at once 95 times in 100."""
    groups = twins.groupby(list(by), observed=True, dropna=False)
    # A difference runs from −1 to 1. Squeezed into 0 to 1, it can be treated just as a score is.
    squeezed = twins.assign(score=(1 + twins.score - twins._baseline) / 2)
    found = statistics.scores(squeezed, by, claims=groups.ngroups)
    table = 2 * found[["score", "low", "high"]].rename(columns={"score": "difference"}) - 1
    return table.assign(
        verdict=np.select([table.low > 0, table.high < 0], ["better", "worse"], "undecided"),
        score=groups.score.mean().array,
        baseline=groups._baseline.mean().array,
        games=found.games.array,
        opponents=groups.opponent.nunique().array,
    )
