"""PCA of a small table in exact arithmetic."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from pcabook._estimator import PCA

MAX_ROWS, MAX_COLUMNS = 1000, 4


class ExactPCA(NamedTuple):
    """All d variances, largest first, and a matrix with a unit axis in each row."""

    variances: list[Any]
    axes: Any
    mean: Any
    covariance: Any


def exact_pca(rows: Any) -> ExactPCA:
    """Return the PCA of at most 1,000 rows and 4 columns, with no rounding.

    Entries are integers, fractions, or decimals taken as written (0.1 is 1/10). The
    divisor is n - 1 and signs follow `PCA`. A variance that solves an irreducible
    cubic or quartic comes as SymPy's ``CRootOf``, which is just as exact as a radical.

    Examples
    --------
    >>> exact_pca([[1, 1], [2, 2], [4, 5]]).variances
    [sqrt(397)/6 + 10/3, 10/3 - sqrt(397)/6]
    """
    cells = np.array(rows.tolist() if isinstance(rows, sp.MatrixBase) else rows, object)
    if cells.ndim == 2 and (len(cells) > MAX_ROWS or cells.shape[1] > MAX_COLUMNS):
        limit = f"at most {MAX_ROWS} rows and {MAX_COLUMNS} columns"
        raise ValueError(f"exact_pca takes {limit}, not {cells.shape}. Use PCA.")
    try:
        X = np.array([[Fraction(str(cell)) for cell in row] for row in cells.tolist()])
        n, _ = cells.shape
    except (TypeError, ValueError):
        PCA().fit(rows if hasattr(rows, "columns") else cells)  # It says what is wrong.
        raise ValueError("exact_pca takes integers, fractions and decimals.") from None
    if (X[:1] == X).all():
        raise ValueError("There is no variance: exact_pca needs two rows that differ.")
    mean = X.sum(axis=0) / n
    S = sp.Matrix((X - mean).T @ (X - mean) / (n - 1))

    variances: list[Any] = []
    axes: list[Any] = []
    for root, repeats in reversed(S.charpoly().real_roots(multiple=False)):
        variances += [root] * repeats
        axes += _unit_eigenvectors(S, root)
    return ExactPCA(variances, sp.Matrix(axes), sp.Matrix(mean), S)


def _unit_eigenvectors(S: Any, root: Any) -> Iterator[Any]:
    """Yield perpendicular rows, each with its largest entry positive."""
    field = sp.QQ.algebraic_field(root)  # Its numbers need no simplifying.
    shifted = S.to_DM(field) - sp.eye(S.rows).to_DM(field) * field.unit
    while (basis := shifted.nullspace()).shape[0]:
        row = basis[:1, :]
        shifted = shifted.vstack(row)  # The next must be perpendicular to this one.
        axis = row.to_Matrix() / sp.sqrt((row * row.transpose()).to_Matrix()[0])
        digits = axis.evalf(50, maxn=5000)
        yield axis * sp.sign(max(digits, key=lambda v: round(abs(v), 40)))
