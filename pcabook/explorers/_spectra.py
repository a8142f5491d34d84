"""The figures about all the components of a table, and which of them to keep."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import eigvalsh_tridiagonal

from pcabook import PCA
from pcabook._checks import as_table
from pcabook._rows import match_rows
from pcabook.explorers._explorer import Explorer
from pcabook.plots import DATA, FIRST, GUIDE, INK, SECOND


def rebuild_images(X: ArrayLike) -> Explorer:
    """Slide k, and watch images return as error falls and storage grows (chapter 11).

    Each row of X is a square image of at most 16 by 16 pixels, row by row. All the
    rows are fitted, and the first eight are shown.
    """
    values = as_table(X).values.astype(float)
    (n, d), side = values.shape, math.isqrt(values.shape[1])
    if side**2 != d or side > 16:
        raise ValueError(
            f"X has {d} columns, which is not a square image of at most 16 by 16 "
            "pixels. Drop any column of labels, or shrink the images."
        )
    pca = PCA().fit(X)
    images = (values[:8] - values.min()) / np.ptp(values)  # 0 is paper, 1 is ink
    mean = (pca.mean_ - values.min()) / np.ptp(values)
    axes, start = pca.components_, min(4, pca.n_components_)
    lost = np.r_[pca.explained_variance_[::-1].cumsum()[::-1], 0]  # at k = 0, 1, ...

    def still(figure: Figure) -> None:
        rebuilt = mean + (images - mean) @ axes[:start].T @ axes[:start]
        rows = {"original": images, f"rebuilt with k = {start}": rebuilt}
        for ax, (name, row) in zip(figure.subplots(2), rows.items()):
            strip = np.hstack(list(row.reshape(-1, side, side)))
            ax.imshow(strip, cmap="gray_r", vmin=0, vmax=1)
            ax.set(title=name, xticks=[], yticks=[], frame_on=False)

    data = {"images": images.round(4), "mean": mean.round(4), "axes": axes.round(4)}
    return Explorer("rebuild_images", still, n=n, start=start, lost=lost, **data)


def plant_axis(rows: int = 200, columns: int = 100, strength: float = 2) -> Explorer:
    """Seek an axis of variance 1 + strength in Gaussian unit noise (chapter 16).

    Reflections that leave the planted axis alone reduce such a table to two diagonals
    of independent lengths. Simulating those is exact, and quick enough to drag.
    """
    if rows not in range(10, 2001) or columns not in range(2, 2001):
        raise ValueError("Choose 10 to 2000 rows and 2 to 2000 columns, both whole.")
    if not 0 <= strength <= 100:
        raise ValueError(f"strength must be from 0 to 100, not {strength}.")
    n, d, rng = int(rows), int(columns), np.random.default_rng(0)
    # Entry j of each is the squared length of j Gaussian numbers.
    down, across = rng.gamma(np.arange(2000) / 2, 2, size=(2, 2000)).round(3)

    def still(figure: Figure) -> None:
        i = np.arange(min(n - 1, d))
        a, b = down[n - 1 - i], across[d - 1 - i]
        a[0] *= 1 + strength
        found = eigvalsh_tridiagonal(a + b, np.sqrt(a[1:] * b[:-1])) / (n - 1)
        low, edge = (1 + np.array([-1, 1]) * np.sqrt(d / n)) ** 2
        x, bins = np.linspace(low, edge, 200)[1:], np.linspace(low, edge, 16)
        law = n * (bins[1] - low) * np.sqrt((edge - x) * (x - low)) / (2 * np.pi * x)
        ax = figure.add_subplot(xlabel="eigenvalue", ylabel="count")
        ax.hist(found, list(bins), color=DATA, alpha=0.4, label="simulated")
        ax.plot(x, law, c=INK, scaley=False, label="Marchenko-Pastur law")
        ax.axvline(edge, c=GUIDE, ls="--", label="its edge")
        ax.plot(found[-1], 0, "D", c=FIRST, clip_on=False, label="top eigenvalue")

    data = {"start": [n, d, float(strength)], "down": down, "across": across}
    return Explorer("plant_axis", still, **data)


def shrink_directions(X: ArrayLike, y: Any = None, *, k: int = 1) -> Explorer:
    """Slide k and the ridge penalty, which shrink the directions of X (chapter 18).

    X is centred, not standardized. The penalty starts near the k-th squared singular
    value. Given y, errors are found by holding out every fifth row, five times over.
    """
    squares = np.trim_zeros(PCA().fit(X).singular_values_.astype(float) ** 2)
    if k not in range(1, len(squares) + 1):
        raise ValueError(f"k must be a whole number from 1 to {len(squares)}, not {k}.")
    powers = np.arange(np.log10(squares[-1]) // 1 - 2, np.log10(squares[0]) + 2, 0.1)
    penalties = np.array([float(f"{10**power:.2g}") for power in powers])
    penalty = penalties[abs(powers - np.log10(squares[int(k) - 1])).argmin()]
    errors = None if y is None else _errors(X, y, len(squares), penalties)

    def still(figure: Figure) -> None:
        ax = figure.add_subplot(xlabel="direction", ylabel="share of the slope kept")
        j, ridge = np.arange(len(squares)) + 1, squares / (squares + penalty)
        ax.step(j, j <= k, where="mid", c=FIRST, label=f"PCR, k = {k}")
        ax.plot(j, ridge, ".", c=SECOND, label=f"ridge, penalty {penalty:g}")
        ax.locator_params("x", integer=True)

    data = {"squares": squares, "penalties": penalties, "errors": errors}
    return Explorer("shrink_directions", still, start=[k, penalty], **data)


def _errors(X: Any, y: Any, rank: int, penalties: NDArray[Any]) -> Any:
    """RMS errors, fitted and then held out, for each k from 0 and then each penalty."""
    table = as_table(X)
    values, target = table.values, match_rows("y", y, table).to_numpy(float)
    n, fold = len(values), np.arange(len(values)) % 5
    if target.shape != (n, 1) or n < 5 or not 0 < np.ptp(target) < np.inf:
        raise ValueError("y must vary, with a number for each of 5 or more rows.")

    def misses(known: NDArray[Any], new: NDArray[Any]) -> Any:
        pca, centred = PCA().fit(values[known]), target - target[known].mean()
        squares = np.trim_zeros(pca.singular_values_**2)
        Z = pca.transform(values)[:, : len(squares)]
        parts = Z[new] * (centred[known].T @ Z[known]) / squares
        steps = np.tri(rank + 1, len(squares), -1)
        shrunk = np.r_[steps, squares / (squares + penalties[:, None])]
        return ((centred[new] - parts @ shrunk.T) ** 2).sum(axis=0)

    held_out = sum(misses(fold != i, fold == i) for i in range(5))
    return np.sqrt(np.array([misses(fold >= 0, fold >= 0), held_out]) / n)
