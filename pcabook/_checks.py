"""Turn what a user passes into a table of numbers, or say plainly why it is not one."""

import re
import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

NUMERIC = "biuf"  # NumPy's kinds: boolean, signed, unsigned, floating
EXACT = 2**53  # float64 holds every whole number up to this.
DATE = "X has a date or time in {}. Leave that column out, or convert it to a number."


class Table(NamedTuple):
    """Real numbers, n by d, with their labels if they came with any.

    ``values`` may be the user's own memory, in any real dtype: never write to it.
    """

    values: NDArray[Any]
    columns: list[Hashable] | None = None
    index: Any = None

    @property
    def sparse(self) -> bool:
        return hasattr(self.values, "nnz")

    @property
    def unlabelled(self) -> bool:
        """Whether it has no labels, or only those that pandas or polars make up."""
        labels = enumerate(self.columns or [])
        return all(label in (j, f"column_{j}") for j, label in labels)

    def where(self, row: int, column: int) -> str:
        """Name a cell for a message."""
        name = column if self.columns is None else self.columns[column]
        label = row if self.index is None else self.index[row]
        return f"column {name!r}, first at row {label}"


def as_table(X: Any, *, sparse: bool = False) -> Table:
    """Check that X is a 2-D table of real numbers. Gaps come back as NaN."""
    if hasattr(X, "nnz"):
        if not sparse or X.ndim != 2 or X.dtype.kind not in NUMERIC:
            raise TypeError("X is sparse, and this needs X.toarray() in its place.")
        X = sys.modules["scipy.sparse"].csr_array(_nonempty(X))
        X = X if X.has_canonical_format else X.tocoo().tocsr()  # Adds up repeats.
        return Table(X.astype(np.longdouble) if X.nnz and _long(X.data) else X)
    if hasattr(type(X), "columns"):
        return _from_frame(X)
    rows = X if isinstance(X, list | tuple) else []
    if any(hasattr(row, "iloc") and row.ndim == 1 for row in rows):
        return _from_frame(sys.modules["pandas"].DataFrame(list(X)))  # Keeps labels.
    if any(np.ma.isMaskedArray(row) for row in rows):
        X = np.ma.array(X)
    try:
        values = np.asarray(X)
    except ValueError as error:
        raise ValueError("The rows of X differ in length. Make them equal.") from error
    if values.ndim != 2:
        raise ValueError(
            f"X is {values.ndim}-D, but PCA needs a 2-D table with one row for each "
            "observation. Reshape your data: [X] is one row, pd.DataFrame(X) takes one "
            "column or records, and np.reshape(X, (len(X), -1)) flattens images."
        )
    if _nonempty(values).dtype.kind not in NUMERIC or _long(values, mixed=bool(rows)):
        # Read a list again, or one word would turn every cell into text, and one
        # fraction would round the integers.
        cells = np.array(X, dtype=object) if rows else values
        values = _stack(list(cells.T), Table(values))
    if np.ma.is_masked(X):
        values = np.where(X.mask, np.nan, values)
    return Table(values)


def require_finite(table: Table, *, allow_gaps: bool = False) -> None:
    """Refuse infinities and, unless they are allowed, missing cells."""
    X: Any = table.values
    cells = (X := X.tocoo()).data if table.sparse else X
    bad = np.isinf(cells) if allow_gaps else ~np.isfinite(cells)
    if not bad.any():
        return
    at = int(bad.argmax())
    row, column = (X.row[at], X.col[at]) if table.sparse else divmod(at, X.shape[1])
    place = table.where(int(row), int(column))
    if np.isinf(cells.flat[at]):
        raise ValueError(
            f"X has an infinite value (inf) in {place}. Correct it or drop the row."
        )
    fill = "" if table.sparse else ", or fill the gaps with pcabook.missing.impute"
    raise ValueError(
        f"X has a missing (NaN or masked) value in {place}. Drop such rows{fill}."
    )


def require_level(name: str, value: object) -> None:
    """Refuse a level of confidence that is not a fraction."""
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise ValueError(f"{name} must lie between 0 and 1, like 0.95, not {value!r}.")


def match_columns(table: Table, expected: Sequence[Hashable]) -> Table:
    """Put labelled columns in the expected order; count unlabelled ones."""
    if table.columns == list(expected):
        return table
    position = {label: j for j, label in enumerate(table.columns or [])}
    if position.keys() == (known := set(expected)):
        order = [position[label] for label in expected]
        return Table(table.values[:, order], list(expected), table.index)
    if not table.unlabelled or position.keys() & known:
        absent = [label for label in expected if label not in position]
        unknown = [label for label in position if label not in known]
        raise ValueError(
            f"The column labels do not match the fit: missing {absent[:5]}, unexpected "
            f"{unknown[:5]}. Select or rename the columns. For the last step of a "
            "pipeline, pass pipeline[:-1].transform(X)."
        )
    if table.values.shape[1] != len(expected):
        raise ValueError(
            f"X has {table.values.shape[1]} features, but PCA is expecting "
            f"{len(expected)} features as input. Pass one column for each."
        )
    return table


def _nonempty(values: Any) -> Any:
    if 0 in values.shape:
        what = "feature" if values.shape[0] else "sample"
        raise ValueError(
            f"X is empty: 0 {what}(s) (shape={values.shape}) while a minimum of 1 is "
            "required. Check how the table was read or filtered."
        )
    return values


def _from_frame(X: Any) -> Table:
    """Read a pandas, polars or Arrow table. Plain pandas floats are not copied."""
    import narwhals as nw

    pandas = hasattr(X, "iloc")
    X = X.collect() if hasattr(type(X), "collect") else X  # A lazy frame.
    labels = X.columns.tolist() if pandas else getattr(X, "column_names", X.columns)
    if len(set(labels)) < len(labels):
        repeated = Counter(labels).most_common(1)[0][0]
        raise ValueError(f"Two columns are labelled {repeated!r}. Rename one.")
    table = Table(np.empty(0), list(labels), X.index if pandas else None)
    dtypes = set(X.dtypes.values) if pandas else set()
    if pandas and all(isinstance(t, np.dtype) for t in dtypes):
        values, whole = _nonempty(X.to_numpy()), any(t.kind in "iu" for t in dtypes)
        if values.dtype.kind in NUMERIC and not _long(values, mixed=whole):
            return table._replace(values=values)
    if pandas:  # narwhals needs labels that are text.
        X = X.set_axis(map(str, range(len(labels))), axis=1)
    parts = []
    for label, column in zip(labels, _nonempty(nw.from_native(X)).iter_columns()):
        if column.dtype.is_temporal():
            raise TypeError(DATE.format(f"column {label!r}"))
        if column.dtype in (nw.Categorical, nw.Enum):
            raise TypeError(
                f"Column {label!r} holds categories, not measurements. Leave it out, "
                "or replace it with a column of 0 and 1 for each category."
            )
        plain = column.dtype.is_numeric() and column.dtype != nw.Int128
        parts.append(column.to_numpy() if plain else np.fromiter(column.to_list(), "O"))
    return table._replace(values=_stack(parts, table))


def _stack(parts: list[NDArray[Any]], table: Table) -> NDArray[Any]:
    """Columns side by side, in a type that keeps the digits of each."""
    for j, part in enumerate(parts):
        part = part if part.dtype.kind in NUMERIC else _numbers(part, j, table)
        if _long(part):
            span = int(part.max()) - int(part.min())
            part = np.array(part.tolist(), dtype=np.longdouble)
            if np.spacing(abs(part).max()) > max(1, span * 1e-12) and span:
                raise ValueError(
                    f"X has integers too long to tell apart in {table.where(0, j)}. "
                    "Subtract a typical value from that column first."
                )
        parts[j] = part.astype(float) if part.dtype == object else part
    return np.array(parts).T


def _numbers(cells: NDArray[Any], column: int, table: Table) -> NDArray[Any]:
    """Convert a column of arbitrary objects, refusing any that is not a real number."""
    gap = getattr(sys.modules.get("pandas"), "NA", None)
    numbers = [np.nan if cell is None or cell is gap else cell for cell in cells]
    strays = [
        (row, cell)
        for row, cell in enumerate(numbers)
        if not isinstance(cell, Real | Decimal | np.bool_)
        or isinstance(cell, np.timedelta64)
    ]
    if not strays:
        whole = all(isinstance(cell, Integral) for cell in numbers)
        return np.array(numbers, dtype=object if whole else float)
    # One word makes pandas read a whole column as text, so point to that word.
    words = (s for s in strays if not re.fullmatch(r"\s*[-+]?[\d.]+\s*", str(s[1])))
    row, cell = next(words, strays[0])
    place = table.where(row, column)
    if isinstance(cell, complex | np.complexfloating):
        raise ValueError(
            f"Complex data not supported ({place}). Pass the real and imaginary parts "
            "as separate columns."
        )
    if isinstance(cell, str | bytes):
        remedy = "Leave the column out, or correct it and convert it to numbers."
        if re.fullmatch(r"\s*[-+]?[\d. ]*,\d+([eE][-+]?\d+)?\s*", str(cell)):
            remedy = 'Read the file with decimal="," (or thousands=",").'
        raise TypeError(f"X has text, {str(cell)!r}, in {place}. {remedy}")
    if re.search("date|time|period", type(cell).__name__.lower()):
        raise TypeError(DATE.format(place))
    raise TypeError(
        f"X has a {type(cell).__name__} in {place}. Each cell of the argument must be "
        "neither a string nor a container but a real number."
    )


def _long(values: NDArray[Any], mixed: bool = False) -> bool:
    """Whether float64 would round these integers, or may have, if they were mixed."""
    if not (mixed or values.dtype.kind in "iuO"):
        return False
    low, high = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
    return bool(high >= EXACT or low <= -EXACT) if values.itemsize >= 8 else False
