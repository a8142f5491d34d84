"""The rows and the variables against the components. Chapter 9 reads them."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from pcabook import interpret
from pcabook._estimator import PCA, score
from pcabook._rows import as_dates
from pcabook.interpret import Varimax
from pcabook.plots._labels import Labels, along, in_order, short
from pcabook.plots._marks import Rows, draw_variables
from pcabook.plots._style import DATA, FIRST, GUIDE, INK, LOST, SECOND, THIRD, canvas


def scores(
    pca: PCA,
    X: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    shapes: ArrayLike | None = None,
    color: ArrayLike | None = None,
    ellipses: bool = False,
    components: Sequence[int] = (1, 2),
    names: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each row of X at its scores.

    Parameters
    ----------
    groups : one label for each row, optional
        Up to 20 groups, told apart by colour and shape. A Series is matched by index.
    shapes : one label for each row, optional
        Up to 10 other groups, such as batches, to show by shape apart from colour.
    color : one number or date for each row, optional
        A continuous colour, in place of ``groups``.
    ellipses : bool
        Outline where 95% of each of the ``groups`` would lie, were it Gaussian. This
        is not a confidence region for its mean. A group needs three rows.
    components : two numbers, counted from 1
        With only one, as when only one was kept, the height is the row number.
    names : int, optional
        How many rows to name, furthest out first. By default all of up to 40 labelled
        rows, 8 of a longer table, and none if the rows are only numbered.
    """
    z = _choose(interpret.scores(pca, X), components)
    rows = Rows(score(pca, X), groups, shapes, color)
    if ellipses and z.shape[1] == 1:
        raise ValueError("Ellipses need two components. Keep and draw two.")
    ax = _frame(pca, z, ax, "whitened score" if pca.whiten else "score")
    rows.draw(ax, Labels(ax), z, names, room=40)
    if ellipses:
        rows.outline(ax, z)
    return ax


def biplot(
    pca: PCA,
    X: ArrayLike,
    *,
    scaling: Literal["distance", "covariance"] = "distance",
    groups: ArrayLike | None = None,
    components: Sequence[int] = (1, 2),
    names: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw rows as points and variables as arrows, and state the scaling beneath.

    With ``scaling="distance"``, points are scores and arrows are entries of the axes,
    so distances between points approximate those between rows. With ``"covariance"``,
    points are whitened scores and arrows are loadings, so angles between arrows
    approximate correlations. ``pca.whiten`` affects neither. All arrows are stretched
    by one stated factor. The other options are those of `scores`.
    """
    if scaling not in ("distance", "covariance"):
        raise ValueError(f'scaling is "distance" or "covariance", not {scaling!r}.')
    z = _choose(interpret.scores(pca, X), components)
    tips = interpret.loadings(pca)[z.columns]
    rows = Rows(score(pca, X), groups)
    spread = np.sqrt(interpret.summary(pca)["variance"][z.columns])
    z = z * spread if pca.whiten else z
    if scaling == "distance":
        point, arrow, tips = "score", "axis entries", tips / spread.replace(0, np.inf)
    else:
        point, arrow, z = "whitened score", "loadings", z / spread.replace(0, np.inf)
    reach, longest = (np.linalg.norm(part, axis=1).max() for part in (z, tips))
    stretch = float(f"{0.8 * reach / longest:.1g}") if reach and longest else 1

    ax = _frame(pca, z, ax, point)
    labels = Labels(ax)
    note = f"Points: {point}s. Arrows: {arrow} × {stretch:g}."
    draw_variables(ax, labels, stretch * tips, note, height=len(z))
    rows.draw(ax, labels, z, names, room=30 - len(tips))
    return ax


def correlation_circle(
    pca: PCA,
    X: ArrayLike,
    *,
    components: Sequence[int] = (1, 2),
    ax: Axes | None = None,
) -> Axes:
    """Draw each variable as an arrow to its correlations with two components.

    For the fitted rows, an arrow reaches the circle only if those two components hold
    all of that variable's variance. With one component, the arrows form a stack.
    """
    r = _choose(interpret.correlations(pca, X), components)
    ax = _frame(pca, r, ax, "correlation")
    if r.shape[1] == 2:
        ax.add_patch(Circle((0, 0), 1, fill=False, color=GUIDE))
        ax.set(ylim=(-1.2, 1.2), yticks=np.linspace(-1, 1, 5))
    else:
        ax.set(ylabel="variables, in order", yticks=[])
    draw_variables(ax, Labels(ax), r, "", height=len(r))
    ax.set(xlim=(-1.6, 1.6), xticks=np.linspace(-1, 1, 5))
    return ax


def loadings(
    pca: PCA | Varimax,
    *,
    components: Sequence[int] | None = None,
    curves: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the loadings of a fit, or of its `varimax`, as bars or as curves.

    By default it shows the first three ``components`` of a fit, and six of a rotation.
    ``curves`` suit columns in a natural order, and are the default when their labels
    are dates or measured numbers, such as wavelengths. Bars show 40 variables at most.
    """
    table = pca.loadings if isinstance(pca, Varimax) else interpret.loadings(pca)
    colours = dict(zip(table, cycle([FIRST, SECOND, THIRD, DATA, LOST, INK])))
    if components is None:
        table = table.iloc[:, : 6 if isinstance(pca, Varimax) else 3]
    else:
        table = _choose(table, components, most=6)
    d, k = table.shape
    if curves is None:
        x = in_order(table.index)  # Columns 1, 2, 3 may be no more than numbered.
        curves = x is not None and (d > 40 or (np.diff(x) != 1).any())
        curves = curves or as_dates(table.index) is not None
    if curves:
        ax = canvas(ax)
        x = along(ax, table.index)
        for name, dashes in zip(table, cycle(["-", "--", "-.", ":"])):
            y, style = table[name].iloc[x.argsort()], dashes + "o" * (d <= 40)
            ax.plot(np.sort(x), y, style, color=colours[name], ms=3.5, label=name)
        ax.axhline(0, color=GUIDE, lw=0.5, zorder=0)
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=6, borderaxespad=0)
        ax.set(xlabel="variable", ylabel="loading")
        return ax

    # Each component nominates its largest loadings, so that weak ones are heard too.
    rank = table.abs().rank(ascending=False).min(axis=1).to_numpy()
    table = table.iloc[np.sort(rank.argsort(kind="stable")[:40])]
    ax = canvas(ax, size=(7.2, 1.2 + 0.2 * len(table)))
    reach = abs(table.to_numpy()).max() or 1
    tick, starts = float(f"{0.53 * reach:.1g}"), 2.3 * reach * np.arange(k)
    for name, start in zip(table, starts):
        ax.barh(range(len(table)), table[name], 0.65, start, color=colours[name])
        ax.axvline(start, color=GUIDE, lw=0.8)
        ax.text(start, 1.02, name, ha="center", transform=ax.get_xaxis_transform())
    marks = [f"−{tick:g}", "0", f"{tick:g}"] * k
    ax.set_xticks(np.add.outer(starts, [-tick, 0, tick]).ravel(), marks)
    ax.tick_params("x", rotation=90 * (len("".join(marks)) > 36))
    ax.set_yticks(range(len(table)), map(short, table.index))
    ax.set(xlim=(-1.1 * reach, starts[-1] + 1.1 * reach), ylim=(len(table) - 0.4, -0.6))
    ax.set_xlabel("loading" + f" (the 40 leading variables of {d:,})" * (d > 40))
    return ax


def _choose(table: pd.DataFrame, components: Any, most: int = 2) -> pd.DataFrame:
    """The columns with these numbers. A table of one answers to the usual (1, 2)."""
    kept, asked = dict(enumerate(table, start=1)), np.ravel(components).tolist()
    if len(kept) == 1 and asked == [1, 2]:
        return table
    if not (1 <= len(asked) == len(kept.keys() & asked) <= most):
        raise ValueError(
            f"components={components!r} cannot be drawn. Choose up to {most} different "
            f"numbers from 1 to {len(kept)}."
        )
    return table[[kept[j] for j in asked]]


def _frame(pca: PCA, table: pd.DataFrame, ax: Axes | None, what: str) -> Axes:
    """Axes through the origin, named for the table's components and their shares."""
    share = interpret.summary(pca)["share"]
    titles = [f"{name} {what} ({share[name]:.1%} of variance)" for name in table]
    ax = canvas(ax, size=(7.2, 5.2))
    ax.axvline(0, color=GUIDE, lw=0.5, zorder=0)
    ax.set(xlabel=titles[0], ylabel="row number", xmargin=0.12, ymargin=0.08)
    if len(titles) == 2:
        ax.axhline(0, color=GUIDE, lw=0.5, zorder=0)
        ax.set(ylabel=titles[1], aspect="equal")
        # Equal aspect would squash the Axes flat beside a weak component.
        reach = 0.4 * abs(table.to_numpy()).max()
        ax.update_datalim([(-reach, -reach), (reach, reach)])
    return ax
