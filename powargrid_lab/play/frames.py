"""Making pandas frames from rows. The columns have the right dtypes even when there are no rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from powargrid_lab.play.columns import Columns, Dtype


def frame(columns: Mapping[str, Dtype], rows: Iterable[tuple[object, ...]]) -> pd.DataFrame:
    """A frame of rows whose fields are `columns`, such as a row record and its `columns_of`."""
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pd.DataFrame(
        {name: _column(kind, column) for (name, kind), column in zip(columns.items(), values, strict=True)}, copy=False
    )


def _column(kind: Dtype, values: Sequence[Any]) -> Any:
    if kind == "category" or not isinstance(kind, str):
        categories = sorted(set(values) - {None}) if kind == "category" else kind
        codes = {None: -1} | {category: code for code, category in enumerate(categories)}
        return pd.Categorical.from_codes(
            np.fromiter(map(codes.__getitem__, values), np.int32, len(values)), pd.Index(categories, dtype=str)
        )
    if kind == "Int64":
        numbers = np.array(values, float)
        missing = np.isnan(numbers)
        return pd.arrays.IntegerArray(np.where(missing, 0, numbers).astype(np.int64), missing)
    return pd.array(values, dtype=kind) if kind == "string" else np.array(values, kind)


def joined(columns: Columns, frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Frames of the same columns, one below another. Plain `concat` would turn unequal categories into text."""
    open_ended = [name for name, kind in columns.items() if kind == "category"]
    table = pd.concat([part.drop(columns=open_ended) for part in frames], ignore_index=True)
    for name in open_ended:
        table[name] = union_categoricals([part[name] for part in frames], sort_categories=True)
    return table[list(columns)]
