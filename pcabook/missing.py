"""Fill the gaps in a table from its principal components. See chapter 12."""

import warnings
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from tqdm import trange

from pcabook._checks import as_table, require_finite
from pcabook._estimator import PCA
from pcabook._numerics import ZERO, Floats


def impute(
    X: ArrayLike,
    n_components: int,
    *,
    standardize: bool = True,
    tol: float = 1e-5,
    max_iter: int = 1000,
) -> Any:
    """Return a copy of X, a DataFrame if X is one, with its gaps filled.

    Start from the column means, then fit a PCA and rebuild the gaps from it until they
    settle. Each score is shrunk by the share of its variance that is noise, so a row
    with few cells gets cautious values (after Josse and Husson's regularised PCA).

    A column with no negative value is given none. A wild cell, one of the very few that
    lie over twice as far from the median as all the others, is kept but not learnt
    from. It guides its own row only if most of that row is as far out.

    Parameters
    ----------
    X : table, (n, d)
        Gaps are NaN, None or masked. Every row and column needs at least one value.
    n_components : int
        How many components to rebuild from. With 0, gaps get their column's mean.
    standardize : bool
        Weigh the columns equally, so that their units do not affect the result.
    tol, max_iter : float, int
        Stop when no cell moves by ``tol`` of its column's standard deviation. If that
        takes over ``max_iter`` rounds, a RuntimeWarning says so.

    Examples
    --------
    >>> impute([[1, 10], [2, 20], [3, 30], [5, None]], 1).round()[-1]
    array([ 5., 50.])
    """
    table = as_table(X)
    require_finite(table, allow_gaps=True)
    gaps = np.isnan(table.values)
    for axis, what, labels in (0, "column", table.columns), (1, "row", table.index):
        if empty := np.flatnonzero(gaps.all(axis)).tolist():
            names = [i if labels is None else list(labels)[i] for i in empty[:5]]
            raise ValueError(
                f"X has {len(empty)} {what}(s) with no values to fill from, starting "
                f"with {names}. Drop them: X.dropna(axis={1 - axis}, how='all')."
            )
    most = max(min(len(gaps) - 1, len(gaps.T)) - 1, 0)
    if not (isinstance(n_components, Integral) and 0 <= n_components <= most):
        raise ValueError(
            f"n_components={n_components!r} is impossible here. Give a whole number "
            f"from 0 to {most}: with more, any filling would fit perfectly."
        )
    if not (tol > 0 and max_iter >= 1):
        raise ValueError("tol must be above 0, and max_iter at least 1.")

    values = table.values.astype(np.result_type(table.values, float))
    tame = np.apply_along_axis(_without_wild_cells, 0, values)
    low = np.nanmin(tame, axis=0)
    span = np.nanmax(tame, axis=0) - low
    live = span > ZERO * abs(low)  # A constant column is filled with its constant.
    guess = np.tile(low, (len(values), 1))
    if gaps[:, live].any():
        spread = span[live] * np.nanstd((tame - low)[:, live] / span[live], axis=0)
        unit = spread if standardize else spread.max()
        rows, tame = (((a - low)[:, live] / unit).astype(float) for a in (values, tame))
        k = min(n_components, len(spread) - 1)
        guess[:, live] += _settled(rows, tame, k, tol, max_iter) * unit
    filled = np.where(gaps, np.where(low >= 0, guess.clip(0), guess), values)
    if isinstance(X, pd.DataFrame):
        return pd.DataFrame(filled, X.index, X.columns)
    return filled


def _without_wild_cells(column: Floats) -> Floats:
    """Make gaps of the cells, two or a twentieth at most, far beyond all the rest."""
    distance = abs(column - np.nanmedian(column))
    count = int(np.count_nonzero(~np.isnan(column)))
    ladder = np.sort(distance)[max(count - max(count // 20, 2) - 1, 3) : count]
    if np.count_nonzero(ladder) > 1:  # Several ones among zeros are not wild.
        ladder = ladder[ladder > 0]
    edges = ladder[:-1][ladder[1:] > (2 + 30 / count) * ladder[:-1]]
    return np.where(distance > edges.min(initial=np.inf), np.nan, column)


def _settled(table: Floats, tame: Floats, k: int, tol: float, limit: int) -> Floats:
    """Fill the gaps with means, then refill them until they stop moving."""
    seen = ~np.isnan(tame)
    work = ahead = np.where(seen, tame, np.nanmean(tame, axis=0))
    if k == 0:
        return work
    # No fill may stray far beyond its column's range, which here runs from 0 to top.
    top, steps, run = np.nanmax(tame, axis=0), tol * np.nanstd(tame, axis=0), 0
    reach = top * (0.5 + 30 / seen.sum(axis=0))  # A short column hardly shows it.
    for _ in trange(limit, desc="Filling gaps", delay=3):
        rebuilt = _rebuilt(ahead, tame, k).clip(-reach, top + reach)
        before, work = work, np.where(seen, tame, rebuilt)
        step, stride = work - ahead, work - before
        if (abs(step) <= steps).all():
            break
        # While the cells keep moving the same way, start the next round further on.
        run = run + 1 if np.vdot(step, stride) > 0 else 0
        ahead = work + run / (run + 3) * stride
    else:
        warnings.warn(
            f"impute did not converge in {limit} rounds. Use fewer components, drop "
            "the sparsest columns, or raise max_iter.",
            RuntimeWarning,
            stacklevel=3,
        )
    remote = (~np.isnan(table)).sum(axis=1) > 2 * seen.sum(axis=1)  # mostly wild
    return np.where(remote[:, None], _rebuilt(work, table, k), work)


def _rebuilt(work: Floats, table: Floats, k: int) -> Floats:
    """Fit a PCA to work, and rebuild each row of the table by ridge regression."""
    (n, d), pca, seen = work.shape, PCA(k).fit(work), ~np.isnan(table)
    kept, share = pca.explained_variance_, pca.explained_variance_ratio_.sum()
    # The mean dropped variance, allowing for filled cells, which have no residual.
    noise = kept.sum() * max(1 / share - 1, 1e-9) / (min(n - 1, d) - k) / seen.mean()
    W = pca.components_.T * np.sqrt((kept - noise).clip(0))
    pairs = (W[:, :, None] * W[:, None, :]).reshape(d, k * k)
    scores = np.where(seen, table - pca.mean_, 0) @ W
    for rows in np.array_split(np.arange(n), n * k * k // 2**22 + 1):  # Bounds memory.
        grams = (seen[rows] @ pairs).reshape(-1, k, k) + noise * np.eye(k)
        scores[rows] = np.linalg.solve(grams, scores[rows, :, None])[:, :, 0]
    return np.asarray(pca.mean_ + scores @ W.T)
