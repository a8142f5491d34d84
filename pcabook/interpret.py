"""Labelled tables for reading a fitted `PCA`. Chapter 9 explains each of them.

X may hold the fitted rows or new ones. Shares are fractions, not percentages. Where a
ratio would be 0/0 (a constant column, a component with no variance, a row at the mean)
there is nothing to share out, and the table holds 0.
"""

from copy import copy
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pcabook._checks import Table
from pcabook._estimator import PCA, centre, column_labels, require_fit, score
from pcabook._numerics import ZERO, Floats
from pcabook._rows import as_numbers, match_rows


def summary(pca: PCA) -> pd.DataFrame:
    """Each component's ``variance``, ``share`` of the total and ``cumulative`` share.

    Examples
    --------
    >>> summary(PCA().fit([[1, 3], [3, 1], [5, 6], [7, 5], [9, 5]])).round(3)
         variance  share  cumulative
    PC1      12.0  0.857       0.857
    PC2       2.0  0.143       1.000
    """
    require_fit(pca)
    names = pca.get_feature_names_out()
    share = pca.explained_variance_ratio_
    columns = {"variance": pca.explained_variance_, "share": share}
    return pd.DataFrame(columns | {"cumulative": share.cumsum()}, index=names)


def scores(pca: PCA, X: ArrayLike) -> pd.DataFrame:
    """Rows by components: ``pca.transform(X)``, with the row labels of X."""
    table = score(pca, X)
    return _frame(pca, table.values, table.index)


def loadings(pca: PCA) -> pd.DataFrame:
    """Variables by components: each axis times the square root of its variance.

    They are in the units of the columns. After standardizing they are correlations.
    """
    labels = column_labels(pca)
    return _frame(pca, pca.components_.T * np.sqrt(pca.explained_variance_), labels)


def correlations(pca: PCA, X: ArrayLike) -> pd.DataFrame:
    """Variables by components: how each column of X correlates with X's scores."""
    centred = centre(pca, X).values
    if len(centred) < 2:
        raise ValueError("X has one row. A correlation needs at least two.")
    z = _score_patterns(pca, _whitened(pca, X).values)
    r = _patterns(centred, _rounding(pca)).T @ z
    return _frame(pca, r.clip(-1, 1), column_labels(pca))


def variable_contributions(pca: PCA) -> pd.DataFrame:
    """Variables by components: the squared entries of each axis, which add up to 1."""
    labels = column_labels(pca)
    return _frame(pca, pca.components_.T**2 * (pca.explained_variance_ > 0), labels)


def variable_squared_cosines(pca: PCA, X: ArrayLike) -> pd.DataFrame:
    """Variables by components: the squared correlations.

    For the fitted rows, a variable's total is the share of its variance that the kept
    components hold, also called its communality.
    """
    return correlations(pca, X) ** 2


def row_contributions(pca: PCA, X: ArrayLike) -> pd.DataFrame:
    """Rows by components: each row's share of a component's sum of squared scores.

    The fitted rows add up to 1. A new row is measured against that same total.
    """
    table = _whitened(pca, X)
    return _frame(pca, table.values**2 / (pca.n_samples_ - pca.ddof), table.index)


def row_squared_cosines(pca: PCA, X: ArrayLike) -> pd.DataFrame:
    """Rows by components: the share of a row's squared distance from the mean.

    The distance counts all d directions, so a row's total falls short of 1 by the part
    that the kept components miss.
    """
    table = centre(pca, X)
    rows = np.where(abs(table.values) > _rounding(pca), table.values, 0)
    return _frame(pca, (pca.components_ @ _unit(rows.T)).T ** 2, table.index)


def associations(pca: PCA, X: ArrayLike, other: Any) -> pd.DataFrame:
    """Outside variables by components: the share R² of the scores' variance for each.

    ``other`` is a column or table about the rows of X, matched by label if both have
    labels. For numbers and dates, R² is the squared correlation. For labels it is the
    share that lies between the groups, so make numbered groups text or categories.
    Chance alone gives g groups of n rows about (g - 1)/(n - 1).

    Each variable uses the rows where it is known and finite. It gets NaN if those are
    fewer than three, or if most are alone in their group, as with a column of names.
    """
    table = _whitened(pca, X)
    other = match_rows("other", other, table)
    found = np.full((other.shape[1], pca.n_components_), np.nan)
    for row, (_, column) in zip(found, other.items()):
        numbers = as_numbers(column)
        known = (column if numbers is None else numbers).dropna()
        if len(known) < 3:
            continue
        z = _score_patterns(pca, table.values[known.index])
        if numbers is not None:
            x = known.to_numpy()
            row[:] = (_patterns(x, ZERO * abs(x).max()) @ z) ** 2
        elif known.duplicated(keep=False).mean() >= 0.5:
            means = pd.DataFrame(z).groupby(known.factorize()[0]).transform("mean")
            row[:] = (means**2).sum() * (known.nunique() > 1)
    return _frame(pca, found.clip(0, 1), other.columns)


class Varimax:
    """The components RC1, RC2, ... that `varimax` returns.

    ``loadings`` (variables by components) are those of the fit times ``rotation``, an
    orthogonal array. ``variances`` holds each component's sum of squared loadings.
    """

    def __init__(self, pca: PCA, rotation: Floats) -> None:
        self._pca, self.rotation = copy(pca), rotation
        names = [f"RC{j + 1}" for j in range(len(rotation))]
        self.loadings = (loadings(pca) @ rotation).set_axis(names, axis=1)
        self.variances = (self.loadings**2).sum()

    def scores(self, X: ArrayLike) -> pd.DataFrame:
        """Rows by components. The fitted rows' are uncorrelated, with variance 1."""
        z = _whitened(self._pca, X)
        return pd.DataFrame(z.values @ self.rotation, z.index, self.loadings.columns)


def varimax(pca: PCA) -> Varimax:
    """Turn all the kept components so that loadings are either large or near zero.

    Each variable has an equal say (Kaiser's normalisation, as in R and SPSS). The
    largest component comes first, and the largest loading on each is positive.
    """
    L = loadings(pca).to_numpy()
    k = int(sum(pca.explained_variance_ > 0))  # The rest have nothing to turn.
    # A variable that the components miss is an arrow with no direction.
    arrows = L[np.linalg.norm(L, axis=1) > ZERO * np.linalg.norm(L[:, k - 1]), :k]
    arrows = _unit(arrows.T).T
    # Start a little askew, since a symmetric table starts balanced at the worst turn.
    turn = np.eye(k) + 1e-3 * np.random.default_rng(0).normal(size=(k, k))
    for _ in range(10_000):
        now = arrows @ turn
        squares = now**2
        uphill = now * (squares - squares.mean(axis=0) + 1 / k)  # 1/k damps overshoot.
        left, _, right = np.linalg.svd(arrows.T @ uphill)
        turn, before = left @ right, turn  # The orthogonal matrix nearest to uphill.
        if abs(turn - before).max() < 1e-10:
            break
    turned = L[:, :k] @ turn
    turn *= np.sign(turned[abs(turned).argmax(axis=0), range(k)])
    rotation = np.eye(pca.n_components_)
    rotation[:k, :k] = turn[:, np.argsort(-(turned**2).sum(axis=0), kind="stable")]
    return Varimax(pca, rotation)


def _whitened(pca: PCA, X: ArrayLike) -> Table:
    """The scores in standard deviations, or 0 on a component with no variance."""
    table, spread = score(pca, X), np.sqrt(pca.explained_variance_)
    divisor = 1 if pca.whiten else np.where(spread > 0, spread, np.inf)
    return table._replace(values=table.values / divisor)


def _rounding(pca: PCA, reach: Floats | float = 0) -> Floats:
    """What is rounding in each column, for rows ``reach`` deviations along the axes.

    A column that no axis uses may be a constant, and still wobble in its last digit.
    """
    sizes: Floats = (abs(loadings(pca)) * (1 + reach)).sum(axis=1).to_numpy()
    return np.where(sizes > 0, sizes, abs(pca.mean_ / pca.scale_)) * ZERO


def _score_patterns(pca: PCA, whitened: Floats) -> Floats:
    """The patterns of scores, which inherit the rounding of the columns they use."""
    rounding = abs(pca.components_) @ _rounding(pca, abs(whitened).mean(axis=0))
    return _patterns(whitened * np.sqrt(pca.explained_variance_), rounding)


def _patterns(columns: Floats, rounding: Floats | float) -> Floats:
    """Each column centred and at length 1, or at 0 if its range is only rounding."""
    varies = np.ptp(columns, axis=0) > rounding
    return _unit((columns - columns.mean(axis=0)) * varies)


def _unit(columns: Floats) -> Floats:
    """Each column at length 1, unless it is all zeros."""
    lengths = np.hypot.reduce(columns)  # A sum of squares could overflow.
    return np.asarray(columns / np.where(lengths > 0, lengths, 1))


def _frame(pca: PCA, values: Floats, index: Any) -> pd.DataFrame:
    # Adding zero turns -0.0 into 0.0.
    return pd.DataFrame(values + 0.0, index, pca.get_feature_names_out())
