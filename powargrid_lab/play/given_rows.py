"""Reading a row of one of our tables, when a user hands it back as an argument."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from powargrid_lab.errors import ArgumentError
from powargrid_lab.util.arguments import native

Row: TypeAlias = Any  # as pandas gives one: from `iloc`, `loc`, `iterrows`, `itertuples` or `to_dict`
Fields: TypeAlias = dict[str, Any]

LABEL = "Index"  # what `itertuples` calls a row's label


def fields_of(given: object) -> Fields | None:
    """A row's values by column, with None for those that are missing. None if `given` is no row.

    A table with just one row stands for that row.
    """
    if not hasattr(given, "items") and not hasattr(given, "_asdict"):
        return None
    import pandas as pd

    if isinstance(given, pd.DataFrame):
        if len(given) != 1:
            raise ArgumentError(f"One row is needed, but this table has {len(given):,}. Choose one with .iloc[...].")
        given = given.iloc[0]
    values = given._asdict() if hasattr(given, "_asdict") else given
    if not isinstance(values, Mapping | pd.Series) or not all(isinstance(key, str) for key in dict(values)):
        return None
    fields = {str(key): None if pd.isna(value) is True else native(value) for key, value in values.items()}
    return fields | {LABEL: given.name} if isinstance(given, pd.Series) else fields


def value_of(given: Any, column: str) -> Any:
    """What a row has in a column, or `given` itself if it is no row."""
    fields = fields_of(given)
    if fields is None:
        return given
    if fields.get(column) is None:
        raise ArgumentError(f"This row has no {column}. Give a row that has one, or the number itself.")
    return fields[column]


def agrees(fields: Fields, **facts: Any) -> bool:
    """Whether a row has these values, in those of the columns that it has."""
    return all(fields[column] == fact for column, fact in facts.items() if column in fields)


def or_row(given: int | Row | None, other: int | Row | None) -> int | Row | None:
    """`given`, or `other` if that is a row and `given` was left out. A row names both a decision and a candidate."""
    return other if given is None and fields_of(other) is not None else given
