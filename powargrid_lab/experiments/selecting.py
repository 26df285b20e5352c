"""Which matches of a run a user means: by ids, rows, a mask, or the values of a column."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.play.given_rows import fields_of, value_of
from powargrid_lab.players.ai import AI
from powargrid_lab.util.arguments import is_number, is_several, listed

LISTED_VALUES = 50


def match_id(matches: pd.DataFrame, given: object) -> int:
    """The id of one of `matches`, from that id or from a row of any table that has it."""
    return _known(matches, [value_of(given, "match_id")])[0]


def match_ids(matches: pd.DataFrame, given: object) -> list[int]:
    """The ids of some of `matches`, each once, from ids, from rows that have them, or from a mask."""
    if isinstance(given, pd.DataFrame):
        if "match_id" not in given:
            raise ArgumentError("matches= is a table with no match_id column.")
        return _known(matches, listed(given.match_id))
    things = [given] if "match_id" in (fields_of(given) or {}) else listed(given)
    truths = [isinstance(thing, bool) or thing is pd.NA for thing in things]
    is_mask = is_several(given) and truths and all(truths)
    return _masked(matches, given, things) if is_mask else _known(matches, [value_of(t, "match_id") for t in things])


def _masked(matches: pd.DataFrame, mask: object, truths: Sequence[object]) -> list[int]:
    """As in pandas, a Series is lined up by its labels, and a missing value counts as False."""
    labels = matches.index
    if isinstance(mask, pd.Series) and mask.index.name == "match_id":
        labels = pd.Index(matches.match_id)
    given = mask.index if isinstance(mask, pd.Series) else labels
    if len(truths) != len(matches) or set(given) != set(labels):
        raise ArgumentError(
            f"A mask needs one True or False for each of the {len(matches):,} rows of this run's matches; this one "
            f"has {len(truths):,}, for other rows. To choose by another table, give its rows: runs.results[mask]."
        )
    chosen = {label for label, truth in zip(given, truths, strict=True) if truth is True}
    return [number for label, number in zip(labels, matches.match_id.tolist(), strict=True) if label in chosen]


def _known(matches: pd.DataFrame, ids: list[Any]) -> list[int]:
    known = set(matches.match_id.tolist())
    for number in ids:
        if not is_number(number) or number not in known:
            raise ArgumentError(f"There is no match {number!r}. The ids are in runs.matches.match_id.")
    return list(dict.fromkeys(map(int, ids)))


def having(column: pd.Series, wanted: object) -> pd.Series:
    """Which rows have a value, or one of several. None stands for a missing value.

    A value that never occurs is probably a mistake, so it is refused. But a range may have gaps, and so
    may any choice of `rounds`, which the user did not set.
    """
    present = listed(column.dropna().unique())
    if isinstance(wanted, range):
        values = [value for value in present if is_number(value) and value % 1 == 0 and int(value) in wanted]
        if not values:
            raise ArgumentError(_absent(column, wanted, present))
        return column.isin(values)

    is_one = isinstance(wanted, tuple) and str(wanted) in present  # such as charge_costs=(20, 40)
    values = [_as_shown(column, value) for value in ([wanted] if is_one else listed(wanted))]
    absent = [value for value in values if not _occurs(column, value, present)]
    are_gaps = column.name == "rounds" and len(absent) < len(values) and all(map(is_number, absent))
    if absent and not are_gaps:
        raise ArgumentError(_absent(column, absent[0], present))
    found = column.isin([value for value in values if value is not None])
    return found | column.isna() if None in values else found


def _as_shown(column: pd.Series, value: Any) -> object:
    """Names are text in the tables, even that of an entrant named 0."""
    if pd.isna(value) is True:
        return None
    if isinstance(value, AI):
        return value.label
    return str(value) if isinstance(column.dtype, pd.CategoricalDtype) else value


def _occurs(column: pd.Series, value: object, present: Sequence[object]) -> bool:
    if value is None:
        return column.hasnans
    if is_several(value) or (isinstance(value, bool) and not pd.api.types.is_bool_dtype(column)):
        return False
    return value in present


def _absent(column: pd.Series, value: object, present: Sequence[object]) -> str:
    return unknown(f"value of {column.name}:", value, map(str, present[:LISTED_VALUES]))
