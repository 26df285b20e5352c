"""Deciding whether a game that comes up again counts as new evidence in the statistics.

A setting is all that fixes a game but its seed: the map, the AIs, their seats, the handicap and the
rules. Once a setting has given two different games, its seeds are known to matter. Each seed is then
a fresh draw, and counts however often its game has come up before. A setting that has only ever
given one game counts once.

`marked` applies that rule to a whole table, and `Tally` to results as they arrive.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable

import pandas as pd

from powargrid_lab.engine.rules import RULE_NAMES

SETTING = ("map", "ai", "opponent", "seats", "plants", "opponent_plants", *RULE_NAMES)
MARKS = ["_setting", "_seed", "_witness"]


def marked(results: pd.DataFrame) -> pd.DataFrame:
    """The results with their `MARKS`, unless they have them. Rows with one `_witness` are one piece of evidence."""
    if "_witness" in results:
        return results
    rows = results.assign(
        _setting=fingerprints(results[[name for name in SETTING if name in results]]),
        _seed=results["seed" if "seed" in results else "pair"],
    )
    seat = rows.player if "player" in rows else rows.groupby(["_setting", "pair"]).cumcount()
    game = fingerprints(rows[["map", "game", "score"]])  # the same moves can end in a fault or not
    seeds_matter = game.groupby([rows._setting, seat]).transform("nunique") > 1
    # Twin entrants, or rules with no effect, give the same game from the same seed. That is no fresh draw.
    draws = pd.DataFrame({"game": game, "seed": rows._seed.where(seeds_matter, -1)})
    return rows.assign(_witness=fingerprints(draws))


def fingerprints(rows: pd.DataFrame) -> pd.Series:
    """A number for each row, which is the same for equal rows."""
    return pd.util.hash_pandas_object(rows, index=False)


class Tally:
    """A running `count` of the results that are evidence, kept as they arrive."""

    def __init__(self) -> None:
        self.count = 0
        self.seeds_matter = False  # in any setting
        self._games: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._held_back: Counter[Hashable] = Counter()

    def add(self, setting: Hashable, game: Hashable) -> None:
        is_first = setting not in self._games
        self._games[setting].add(game)
        if len(self._games[setting]) > 1:
            self.seeds_matter = True
            self.count += 1 + self._held_back.pop(setting, 0)
        elif is_first:
            self.count += 1
        else:
            self._held_back[setting] += 1
