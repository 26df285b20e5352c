"""Rows to pandas frames with the right dtypes, even when there are none."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from powargrid_lab.play.rows import Columns


def frame(columns: Columns, rows: Iterable[tuple[Any, ...]]) -> pd.DataFrame:
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pd.DataFrame(
        {name: _column(kind, column) for (name, kind), column in zip(columns.items(), values, strict=True)}, copy=False
    )


def _column(kind: str | tuple[str, ...], values: Sequence[Any]) -> Any:
    if kind == "category" or isinstance(kind, tuple):
        categories = kind if isinstance(kind, tuple) else sorted(set(values) - {None})
        codes = {None: -1} | {category: code for code, category in enumerate(categories)}
        return pd.Categorical.from_codes(
            np.fromiter(map(codes.__getitem__, values), np.int32, len(values)), pd.Index(categories, dtype=str)
        )
    if kind == "Int64":
        numbers = np.array(values, float)
        missing = np.isnan(numbers)
        return pd.arrays.IntegerArray(np.where(missing, 0, numbers).astype(np.int64), missing)
    return pd.array(values, dtype=kind) if kind == "string" else np.array(values, kind)
