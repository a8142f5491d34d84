"""Cross-validation: keep the components that help to predict hidden entries."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from pcabook._estimator import PCA
from pcabook._numerics import ZERO, Floats
from pcabook.selection._inputs import centred_table, require_count


@dataclass(frozen=True)
class CrossValidation:
    """``errors[k]`` is the mean squared error of a hidden entry, with k components."""

    n_components: int
    errors: Floats


def cross_validate(
    X: ArrayLike, *, standardize: bool = False, seed: int = 0, folds: int = 10
) -> CrossValidation:
    """Choose how many components best predict hidden entries (chapter 10).

    Every entry is hidden in turn, and predicted from the rest of its row, along axes
    fitted to the other folds of rows. The choice is the smallest k whose error is
    within one standard error of the lowest. Constant columns are not scored.

    A tie among columns (a copy, a total, shares of a whole) does not give the hidden
    entry away. With more columns than rows, only exact copies and totals can be seen.
    A table whose exact rank is at most half of d is taken for a pattern without noise.

    Rows must be independent. A component is missed if it is hardly stronger than the
    noise, or rests on one or two columns, so standardize columns that are in different
    units. With under ten rows, noise often passes for a component.
    """
    require_count("folds", folds, 2)
    centred = _originals(centred_table(X, standardize=False))
    centred = centred_table(centred, standardize)
    (n, d), ties = centred.shape, _count_ties(centred)
    groups = np.array_split(np.random.default_rng(seed).permutation(n), min(folds, n))
    errors = np.zeros((n, min(n - len(groups[-1]), d - ties)))
    for rows in tqdm(groups, desc="Cross-validating", delay=3):
        train = np.delete(centred, rows, axis=0)
        for k, misses in enumerate(_misses(train, centred[rows], ties)):
            # Fill every later k too, in case this fold runs out of axes.
            errors[rows, k:] = (misses**2).mean(axis=1, keepdims=True)
    curve = errors.mean(axis=0)
    excess = (errors - errors[:, [curve.argmin()]]) / curve[0]
    close = excess.mean(axis=0) <= excess.std(axis=0) / np.sqrt(n)
    return CrossValidation(int(close.argmax()), curve)


def _originals(table: Floats) -> Floats:
    """Drop constant columns, copies in any units, and the total of all the others."""
    table = table[:, table.any(axis=0)]
    sizes = abs(table).max(axis=0)
    total = abs(table.sum(axis=1, keepdims=True) - 2 * table).max(axis=0) < sizes / 1e6
    # A few random blends of the rows are enough to tell any two columns apart.
    marks = np.random.default_rng(0).normal(size=(3, len(table))) @ (table / sizes)
    first = np.sort(np.unique(abs(marks).round(6), axis=1, return_index=True)[1])
    kept = first[~total[first]]
    return table[:, kept] if len(kept) > 1 else table


def _count_ties(table: Floats) -> int:
    """How many directions are empty because some columns were made from others."""
    n, d = len(table), len(table.T)
    variances = PCA(standardize=True).fit(table).explained_variance_
    rank = int(np.count_nonzero(variances))
    if n <= d or 2 * rank <= d:  # Too few rows to tell, or a pattern with no noise.
        return 0
    # Rounded figures leave a tie a little variance, beyond a cliff near the end.
    last = np.arange(3 * rank // 4 + 1, rank)
    return d - int(min(last[variances[last] < variances[last - 1] / 100], default=rank))


def _misses(train: Floats, test: Floats, ties: int) -> Iterator[Floats]:
    """Yield the miss on each entry of the test rows, for each k from 0."""
    centred, d = test - train.mean(axis=0), train.shape[1]
    yield centred
    if (train != train[0]).any():
        pca = PCA().fit(train)
        axes = pca.components_[pca.explained_variance_ > 0][: d - ties]
        # With ties, hide an entry's whole direction within the span of the axes.
        whole = (axes**2).sum(axis=0) if ties else np.ones(d)
        residual, free = centred.copy(), whole.copy()
        for u in axes[: d - ties - 1]:
            residual -= np.outer(residual @ u, u)
            free -= u**2
            # Theorem 10.2. A column inside the kept subspace is guessed by its mean.
            yield np.divide(residual * whole, free, centred.copy(), where=free > ZERO)
