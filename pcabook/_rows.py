"""What else is known about the rows of a table: their groups, dates and so on."""

from typing import Any

import numpy as np
import pandas as pd

from pcabook._checks import Table

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def match_rows(name: str, given: Any, table: Table) -> pd.DataFrame:
    """``given`` in the table's order: by label if both have labels. Blanks are gaps."""
    n, index = len(table.values), table.index
    if isinstance(given, dict) and any(hasattr(v, "iloc") for v in given.values()):
        given = pd.DataFrame(given)
    if index is not None and hasattr(given, "iloc") and not given.index.equals(index):
        given = given[given.index.isin(index)]
        if given.index.is_unique and index.isin(given.index).all():
            given = given.loc[index]
        if not given.index.equals(index):
            raise ValueError(
                f"The index of {name} does not match the rows of X: a label is absent "
                f"or repeated. If the rows are in the same order, pass {name}."
                "set_axis(X.index). Otherwise give each row of X one row there."
            )
    given = given.to_pandas() if hasattr(given, "to_pandas") else given
    frame = pd.DataFrame([] if np.isscalar(given) else given)
    if len(frame) != n:
        raise ValueError(f"{name} needs one entry for each of the {n} rows.")
    blank = frame.map(lambda cell: isinstance(cell, str) and not cell.strip())
    return frame.reset_index(drop=True).mask(blank.to_numpy(bool)).infer_objects()


def as_dates(values: Any) -> pd.DatetimeIndex | None:
    """The values as dates, if they are dates, periods or text such as 2024-01-31."""
    values = pd.Index(values)
    kind = pd.api.types.infer_dtype(values.dropna())
    if kind == "period":
        return values.to_timestamp()
    if isinstance(values, pd.DatetimeIndex):
        return values.tz_localize(None)  # The time on the local clock.
    iso = kind == "string" and values.dropna().str.match(r"\d{4}-\d\d-\d\d").all()
    if not (iso or kind.startswith("date")):
        return None
    dates = pd.to_datetime(values, errors="coerce", utc=True, format="ISO8601")
    return dates.tz_localize(None) if sum(dates.isna()) == sum(values.isna()) else None


def as_numbers(column: pd.Series) -> pd.Series | None:
    """Numbers as floats, dates as days since 1970, and None for anything else."""
    if (dates := as_dates(column)) is not None:
        column = pd.Series(dates - pd.Timestamp(0, unit="s"))
    if column.dtype.kind == "m":
        column = column / pd.Timedelta(days=1)
    if pd.api.types.infer_dtype(column.dropna()) not in _NUMBERS:
        return None
    return column.dropna().astype(float).reindex(column.index).where(np.isfinite)
