"""Parallel analysis: keep the components that shuffled columns cannot match."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike
from tqdm import trange

from pcabook._checks import as_table, require_finite, require_level
from pcabook._estimator import PCA
from pcabook._numerics import ZERO, Floats
from pcabook.missing import impute
from pcabook.selection._inputs import centred_table, require_count

FAINT = 1e-10  # A squared table gives few digits of a variance this far below its top.


@dataclass(frozen=True)
class ParallelAnalysis:
    """The first ``n_components`` of ``variances`` exceed their ``thresholds``.

    The arrays are equally long. They cover at least the first ten components and the
    first that fails, but none that has no variance.
    """

    n_components: int
    variances: Floats
    thresholds: Floats


def parallel_analysis(
    X: ArrayLike,
    *,
    deflate: bool = False,
    standardize: bool = False,
    seed: int = 0,
    shuffles: int = 99,
    level: float = 0.95,
) -> ParallelAnalysis:
    """Count the leading components that stand out from shuffled columns (chapter 10).

    This is Horn's test. Independent columns give more than 0 in a fraction
    ``1 - level`` of tables. With ``deflate``, each component is judged on what the
    earlier ones leave: a strong one hides no weak one, and real tables yield many
    more. The order of the rows and of the columns makes no difference.

    Leave gaps as NaN. Each component is then judged with the gaps filled from the
    earlier ones only. Cells that were filled beforehand can pass for a component.

    Rows must be independent. With many rows even a trivial pattern counts. The last
    of min(n - 1, d) components never does, and with under ten rows or five columns
    real ones are often missed. Standardize columns that are in different units.

    Examples
    --------
    >>> from pcabook.datasets import load_wine
    >>> wine = load_wine().drop(columns="cultivar")
    >>> parallel_analysis(wine, standardize=True).variances[:3].round(2)
    array([4.71, 2.5 , 1.45])
    """
    require_level("level", level)
    require_count("shuffles", shuffles, max(1, round(level / (1 - level))))
    table = _prepared(X, standardize)
    gaps, count = np.isnan(table).any(), 0
    if not deflate:
        chance = [_variances(mixed.T) for mixed in _shuffled(table, shuffles, seed)]
        bars = np.quantile(chance, level, axis=0, method="weibull")
    while True:  # Gaps are refilled, and deflation goes deeper, as the count rises.
        filled = impute(table, count, standardize=False, tol=0.01) if gaps else table
        pca = PCA().fit(filled)
        variances = pca.explained_variance_[pca.explained_variance_ > 0]
        if deflate:
            left = variances[::-1].cumsum()[::-1]
            variances = variances[: 2 * count + 10]
            shuffled = _shuffled(table, shuffles, seed)
            shares = _chance_shares(pca, filled, len(variances), shuffled)
            bars = np.quantile(shares, level, axis=0, method="weibull")
            bars *= left[: len(bars)]
        above = variances > bars[: len(variances)] * (1 + ZERO)
        most = min(len(table) - 1, table.shape[1]) - 1
        passed = int(above[:most].cumprod().sum())
        if passed <= count or not gaps and passed < len(variances):
            shown = min(max(passed + 1, 10), len(variances))
            return ParallelAnalysis(passed, variances[:shown], bars[:shown])
        count = count + 1 if gaps else passed


def _prepared(X: ArrayLike, standardize: bool) -> Floats:
    """The columns that vary, centred and scaled, in a standard order. Gaps stay NaN."""
    require_finite(table := as_table(X), allow_gaps=True)
    values = _in_standard_order(table.values)
    gaps, lowest = np.isnan(values), np.nan_to_num(np.fmin.reduce(values))
    centred = centred_table(np.where(gaps, lowest, values), standardize)
    varies = centred.any(axis=0)
    centred[gaps] = np.nan
    centred = centred[~gaps[:, varies].all(axis=1)][:, varies]
    centred -= np.nanmean(centred, axis=0)
    return centred / np.nanstd(centred, axis=0, ddof=1) if standardize else centred


def _in_standard_order(values: Floats) -> Floats:
    """Sort the columns by a mark that no order or unit affects. Then sort the rows."""
    cells = values.astype(float) - np.fmin.reduce(values)
    spans, marks = np.fmax.reduce(cells), np.ones(len(cells.T))
    cells = np.nan_to_num(cells / np.where(spans > 0, spans, 1), nan=np.pi)
    for _ in range(3):  # Mark each row by its columns, and each column by its rows.
        marks = np.sqrt(cells @ np.sqrt(marks)) @ cells
    values = values[:, np.lexsort([spans, marks.round(6)])]
    return values[np.lexsort(values.T)]


def _shuffled(table: Floats, shuffles: int, seed: int) -> Iterator[Floats]:
    """Yield the columns, one in each row, shuffled. Gaps keep their places, as 0."""
    decks, gaps = np.sort(table.T.copy()), np.isnan(table.T, order="C")
    # The table joins the seed, or all tables of one shape would share the same luck.
    mark = int(1e6 * np.nanmean(abs(table) / np.nanmax(abs(table), axis=0)) + 0.5)
    (n, d), rng = table.shape, np.random.default_rng([seed, mark])
    for i in trange(shuffles, desc="Shuffling", delay=3):
        # A long deck need not be shuffled each time: a fresh cut breaks every link too.
        if i % min(n // 10 + 1, 20) == 0:
            rng.permuted(decks, axis=1, out=decks)
            cuts = sliding_window_view(np.tile(decks, 2), n, axis=1)
        mixed = cuts[np.arange(d), rng.integers(n, size=d)]
        if gaps.any():
            mixed[~gaps], mixed[gaps] = mixed[~np.isnan(mixed)], 0
        yield mixed


def _variances(table: Floats) -> Floats:
    """The principal variances of a centred table, quickly where that is safe."""
    n, d = table.shape
    square = table.T @ table if n > d else table @ table.T  # Theorem 13.2
    variances = np.linalg.eigvalsh(square)[::-1][: n - 1] / (n - 1)
    if variances[:10].min() > FAINT * variances[0]:
        return np.asarray(variances)
    return np.asarray(PCA().fit(table).explained_variance_[: n - 1])


def _chance_shares(
    pca: PCA, table: Floats, steps: int, shuffled: Iterator[Floats]
) -> Floats:
    """For each shuffle and each k, the top share of noise that has lost k components.

    The noise must lose what the table lost: k axes, and k columns of scores.
    """
    U = pca.components_[: steps - 1].T
    Q = np.linalg.qr(table @ U).Q
    spreads, shares = [_noise_spreads(pca, k) for k in range(steps)], []
    for mixed in shuffled:
        columns = mixed / np.linalg.norm(mixed, axis=1, keepdims=True)
        along = columns @ Q
        rest = columns - along @ Q.T
        if len(table) > len(columns):  # d rows can carry all the dot products.
            values, vectors = np.linalg.eigh(rest @ rest.T)
            rest = vectors * np.sqrt(values.clip(0))
        for k, spread in enumerate(spreads):
            noise = np.hstack([along[:, k:], rest]) * spread[:, None]
            noise -= U[:, :k] @ (U[:, :k].T @ noise)
            values = np.linalg.eigvalsh(noise.T @ noise)
            shares.append(values[-1] / values.sum() if values[-1] > 0 else 1)
    return np.reshape(shares, (-1, steps))


def _noise_spreads(pca: PCA, k: int) -> Floats:
    """Deviations of independent columns that, less k axes, vary as the table's do."""
    U, variances = pca.components_[:k].T, pca.explained_variance_[k:]
    target = variances / variances[0] @ pca.components_[k:] ** 2
    noise = np.ones(len(U))
    for _ in range(20):
        # The diagonal of P diag(noise) P, without forming P = I - U U'.
        left = noise + ((U @ (U.T * noise @ U) - 2 * noise[:, None] * U) * U).sum(1)
        noise *= target / np.maximum(left, ZERO * noise + 1e-300)
    return np.sqrt(noise)
