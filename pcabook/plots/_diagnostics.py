"""Pictures that judge a fit: its variances (chapter 10) and its outliers (12)."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from pcabook import interpret, outliers
from pcabook._estimator import PCA
from pcabook.plots._labels import Labels, along, furthest
from pcabook.plots._style import DATA, GUIDE, INK, LOST, canvas, dots, literal


def scree(pca: PCA, *, cumulative: bool = True, ax: Axes | None = None) -> Axes:
    """Draw each kept component's share of the variance, and their running total."""
    percent = 100 * interpret.summary(pca)["share"].to_numpy()
    k = len(percent)
    number = np.arange(1, k + 1)
    ax = canvas(ax)
    ax.bar(number, percent, 0.7 if k <= 50 else 1, color=DATA, label="each component")
    if cumulative:
        line = "o-" if k <= 30 else "-"
        ax.plot(number, percent.cumsum(), line, color=INK, ms=4, label="running total")
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    ax.locator_params("x", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    ax.set(xlabel="component", ylabel="share of variance (%)", xlim=(0.3, k + 0.7))
    return ax


def outlier_map(
    pca: PCA,
    X: ArrayLike,
    *,
    confidence: float = 0.95,
    reference: ArrayLike | None = None,
    names: int = 8,
    ax: Axes | None = None,
) -> Axes:
    """Draw each row's T² against its squared residual, with a limit for each.

    Rows past a limit are triangles, and up to ``names`` of the furthest are named. X is
    taken to hold the fitted rows. If it holds new ones, also pass ``reference``:
    ordinary rows that the fit has not seen, to set the limit on residuals.
    """
    (t2, right), (residual, top) = _distances(pca, X, reference, confidence)
    points = np.c_[t2, residual]
    past = (points > [right, top]).any(axis=1)
    named = np.flatnonzero(past)[furthest(points[past] / [right, top or 1], names)]

    ax = canvas(ax, size=(7.2, 4.4))
    ax.scatter(*points[~past].T, color=DATA, **dots(len(points)))
    ax.scatter(*points[past].T, color=LOST, marker="^", **dots(int(past.sum()) + 1))
    ax.axvline(right, color=GUIDE, ls="--", lw=1)
    ax.axhline(top, color=GUIDE, ls="--", lw=1)
    ax.plot(*points[named].T, "^", color=LOST, ms=5)  # Full size, even in a crowd.
    limits = f"dashed: {100 * confidence:g}% limits"
    ax.set(xlabel=f"T², within the kept components ({limits})")
    ax.set(ylabel="squared residual, off the components", xmargin=0.08, ymargin=0.08)
    if not residual.any():  # Every direction was kept.
        ax.set(ylim=(-0.2, 1), yticks=[0])
    labels = Labels(ax)
    labels.avoid(points[past])
    labels.avoid(points[named])  # Of a crowd, only a sample is avoided.
    labels.avoid(np.linspace((right, 0), (right, residual.max()), 100))
    labels.avoid(np.linspace((0, top), (t2.max(), top), 100))
    labels.add(t2.index[named], points[named])
    return ax


def control_chart(
    pca: PCA,
    X: ArrayLike,
    *,
    confidence: float = 0.95,
    reference: ArrayLike | None = None,
    names: int = 3,
    ax: Any = None,
) -> Any:
    """Draw each row's T² and squared residual over time, on a pair of Axes.

    Time is the index of X if that holds dates, and otherwise the order of the rows.
    The options are those of `outlier_map`. Rows that were not fitted need
    ``reference``, since a lasting fault would raise any limit set from X itself.
    """
    fitted = np.isclose(interpret.row_contributions(pca, X)["PC1"].sum(), 1)
    if reference is None and not fitted:
        raise ValueError(
            "X is not the table that was fitted. Pass reference=, ordinary rows to set "
            "the limits from. Rows that the fit has not seen are best."
        )
    distances = _distances(pca, X, reference, confidence)
    if ax is None:
        ax = plt.subplots(2, sharex=True, figsize=(7.2, 4.4), layout="constrained")[1]
    if np.shape(ax) != (2,):
        raise ValueError("ax must be a pair of Axes, as from plt.subplots(2).")
    for panel, (rows, limit), title in zip(ax, distances, ["T²", "squared residual"]):
        points = np.c_[along(panel, rows.index), rows]
        past = np.flatnonzero(rows > limit)
        run = points[points[:, 0].argsort(kind="stable")]
        panel.plot(*run.T, ".-" if len(run) < 200 else "-", color=DATA, lw=0.8, ms=4)
        panel.plot(*points[past].T, "^", color=LOST, ms=4)
        panel.axhline(limit, color=GUIDE, ls="--", lw=1)
        panel.set(ylabel=title, ymargin=0.15, xlabel=literal(rows.index.name or ""))
        panel.label_outer()
        named = past[furthest(points[past, 1:], names)]
        labels = Labels(panel)
        labels.avoid(points)
        labels.add(rows.index[named], points[named])
    ax[0].set_title(f"dashed: {100 * confidence:g}% limits", loc="right", size=9)
    return ax


def _distances(pca: PCA, X: ArrayLike, reference: Any, confidence: float) -> Any:
    """T² with its limit, and the squared residuals with theirs."""
    new = reference is not None
    within = outliers.t2_limit(pca, confidence=confidence, new=new)
    off = outliers.residual_limit(pca, reference if new else X, confidence=confidence)
    t2, residual = outliers.hotelling_t2(pca, X), outliers.squared_residuals(pca, X)
    return (t2, within), (residual, off)
