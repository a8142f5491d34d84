"""How far each row lies within the kept subspace, and how far off it. See chapter 12.

A row is flagged when its distance exceeds the limit. A kept axis with no variance is
not part of the subspace, so a new row that moves along one has a residual.

>>> X = [[1, 3], [3, 1], [5, 6], [7, 5], [9, 5]]
>>> hotelling_t2(PCA(1).fit(X), X).round(2).tolist()
[1.35, 0.82, 0.07, 0.42, 1.35]
>>> squared_residuals(PCA(1).fit(X), X).round(2).tolist()
[0.8, 3.2, 3.2, 0.0, 0.8]
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import optimize, special

from pcabook._checks import require_level
from pcabook._estimator import PCA, centre, column_labels, require_fit
from pcabook._numerics import ZERO, Floats
from pcabook.interpret import row_contributions

_MARGIN = 1 + 5e-7  # When all rows are equally far out, rounding must not flag some.


def hotelling_t2(pca: PCA, X: ArrayLike) -> pd.Series:
    """Return each row's sum of squared scores, counted in standard deviations."""
    shares = row_contributions(pca, X).sum(axis=1).rename("T2")
    return shares * (pca.n_samples_ - pca.ddof)


def squared_residuals(pca: PCA, X: ArrayLike) -> pd.Series:
    """Return each row's squared distance from the subspace, also called Q or SPE.

    With ``standardize`` it is in standardized units. Rounding noise is reported as 0.
    """
    table = centre(pca, X)
    squares = _residuals(pca, table.values) ** 2
    return pd.Series(squares.sum(axis=1), table.index, name="squared_residual")


def contributions(pca: PCA, X: ArrayLike) -> pd.DataFrame:
    """Return how far correcting each cell alone would lower its row's squared residual.

    That is e²/(1 - h), where e is the cell's residual and h its column's leverage. If
    one cell spoils a row, its contribution is the largest; its residual may not be.
    With only one direction left over, all cells tie. This does not explain a large T².

    Examples
    --------
    >>> pca = PCA(1).fit([[0, 0, 0], [4, 1, 1], [8, 2, 2]])
    >>> contributions(pca, [[13, 1, 1]]).round(1)
         0    1    2
    0  9.0  4.2  4.2
    """
    table, axes = centre(pca, X), pca.components_[: _rank(pca)]
    residuals, free = _residuals(pca, table.values), 1 - (axes**2).sum(axis=0)
    drops = residuals**2 / free.clip(0.5)
    # Where h is near 1, 1 - h loses its digits. Follow a change in the cell instead.
    sizes = pca.singular_values_ @ abs(pca.components_)
    for j in np.flatnonzero(free < 0.5):
        trace = _residuals(pca, sizes * (np.arange(len(sizes)) == j))
        drops[:, j] = (residuals @ trace / (np.linalg.norm(trace) or 1)) ** 2
    return pd.DataFrame(drops, table.index, pd.Index(column_labels(pca)))


def t2_limit(pca: PCA, *, confidence: float = 0.95, new: bool = False) -> float:
    """Return the T² that a share ``confidence`` of Gaussian rows stay within.

    The rows that were fitted pulled the fit towards themselves, and follow a beta
    distribution. Rows that are ``new`` did not, and follow a wider F distribution.
    Both are exact with every axis kept, and close when the kept axes stand clear of
    the rest.
    """
    require_level("confidence", confidence)
    k, n = _rank(pca), pca.n_samples_
    if new:
        quantile = special.fdtri(k, n - k, confidence) * k * (n + 1) / (n - k)
    elif k < n - 1:
        quantile = special.betaincinv(k / 2, (n - k - 1) / 2, confidence) * (n - 1)
    else:  # With n - 1 axes, every row has the greatest T² that there can be.
        quantile = n - 1
    return float(quantile * (n - pca.ddof) / n * _MARGIN)


def residual_limit(pca: PCA, X: ArrayLike, *, confidence: float = 0.95) -> float:
    """Return the squared residual that a share ``confidence`` of rows like X keep to.

    Gaussian rows lie at random within their own spectrum, so the limit follows from
    the variances left in the residuals of X. Pass the fitted rows to judge those. They
    have smaller residuals than new ones: to judge new rows, pass an X that the fit has
    not seen, and the limit allows for how few rows it has.
    """
    require_level("confidence", confidence)
    residuals = _residuals(pca, centre(pca, X).values)
    if (n := len(residuals)) < 2:
        raise ValueError("X has one row. Pass many ordinary rows to set a limit from.")
    if not (total := (residuals**2).sum()):
        return 0.0
    shares = np.linalg.svdvals(residuals) ** 2 / total
    drift = np.linalg.norm(residuals.mean(axis=0)) / np.sqrt(total)
    fitted = n == pca.n_samples_ and drift < 1e-6  # Fitted residuals add up to zero.
    room = n - 1 if fitted else n
    share = optimize.brentq(
        lambda q: _chance_below(q, shares[:room], room) - confidence, 0, 1, xtol=1e-16
    )
    # A new row is to all of X about as one row of X is to the others.
    return float(total * share * (n - 1) / n / (1 if fitted else 1 - share / _MARGIN))


def _chance_below(q: float, shares: Floats, room: int) -> float:
    """The chance that Σ shares v² < q, for a random unit vector v with room entries.

    That is the chance that Σ w g² < 0 for w = shares - q and Gaussian g, which the
    saddlepoint formula of Lugannani and Rice gives to about a tenth of each tail.
    """
    w = np.append(shares, 0) - q
    times = np.append(np.ones(len(shares)), room - len(shares))
    w, times = w[times > 0], times[times > 0]
    if not w.min() < 0 < w.max():
        return float(w.max() <= 0)
    poles = 0.5 / np.array([w.min(), w.max()]) * (1 - ZERO)
    t = optimize.brentq(lambda t: times @ (w / (1 - 2 * w * t)), *poles, maxiter=500)
    r = np.sign(t) * np.sqrt(abs(times @ np.log1p(-2 * w * t)))
    v = t * np.sqrt(2 * times @ (w / (1 - 2 * w * t)) ** 2)
    skew = 1 / r - 1 / v if abs(r) > 1e-5 else 0
    return float(special.ndtr(r) + skew * np.exp(-(r**2) / 2) / np.sqrt(2 * np.pi))


def _residuals(pca: PCA, rows: Floats) -> Floats:
    """What the subspace misses of centred rows, with rounding noise set to 0."""
    axes = pca.components_[: _rank(pca)]
    scores = rows @ axes.T
    rest = rows - scores @ axes
    rest -= rest @ axes.T @ axes  # Again, for what rounding left in the subspace.
    # Judge each cell against its own column. One that no axis uses is about its mean.
    size = (abs(scores) + pca.singular_values_[: len(axes)]) @ abs(axes)
    size += ~axes.any(axis=0) * abs(pca.mean_ / pca.scale_)
    return np.where(abs(rest) > ZERO * size, rest, 0)


def _rank(pca: PCA) -> int:
    """How many of the kept axes have any variance. They come first."""
    require_fit(pca)
    return int(np.count_nonzero(pca.explained_variance_))
