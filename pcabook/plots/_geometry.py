"""Pictures of points and directions, drawn so that right angles look right."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from mpl_toolkits.mplot3d.art3d import Line3DCollection
from numpy.typing import ArrayLike

from pcabook._checks import as_table, require_finite
from pcabook._estimator import PCA
from pcabook._numerics import Floats
from pcabook.plots._style import DATA, FIRST, INK, LOST, canvas, literal


def projection(
    X: ArrayLike, direction: ArrayLike | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw points in the plane, a line through their mean, and their feet on it.

    The line runs along ``direction``, or along the first axis if none is given.
    Chapter 2 derives the feet.
    """
    points, names = _cloud(X, 2)
    u = np.asarray(PCA(1).fit(X).components_[0] if direction is None else direction)
    if u.shape != (2,) or not 0 < np.linalg.norm(u) < np.inf:
        raise ValueError("direction must be two finite numbers, not both zero.")
    u = u / np.linalg.norm(u)
    mean = points.mean(axis=0)
    feet = mean + np.outer((points - mean) @ u, u)

    ax = canvas(ax)
    size = np.clip(900 / len(points), 3, 40)
    drops = list(np.stack([points, feet], axis=1)[:: len(points) // 1000 + 1])
    ax.add_collection(LineCollection(drops, colors=LOST, linestyles=":", lw=1.2))
    ax.axline(tuple(mean), slope=u[1] / u[0] if u[0] else np.inf, color=FIRST, lw=1.4)
    ax.scatter(points[:, 0], points[:, 1], s=size, color=DATA, zorder=3)
    ax.scatter(
        feet[:, 0], feet[:, 1], 0.6 * size, marker="D", fc="white", ec=FIRST, zorder=4
    )
    ax.plot(*mean, "+", color=INK, markersize=11, zorder=5)
    ax.set(aspect="equal", xlabel=names[0], ylabel=names[1])
    return ax


def arrow(
    vector: ArrayLike,
    label: str = "",
    *,
    start: ArrayLike = (0, 0),
    color: str = FIRST,
    ax: Axes | None = None,
) -> Axes:
    """Draw a vector in the plane, labelled beyond its tip. The label may be maths."""
    step, tail = _finite(vector, "vector"), _finite(start, "start")
    ax = canvas(ax)
    tip = tuple(tail + step)
    style = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tip, tuple(tail), arrowprops=style, zorder=6)
    ax.annotate(
        label,
        tip,
        tuple(12 * step / (np.linalg.norm(step) or 1)),
        textcoords="offset points",
        color=color,
        size=12,
        ha="center",
        va="center",
    )
    ax.update_datalim(np.array([tail, tip]))
    ax.autoscale_view()
    return ax


def ellipse(
    covariance: ArrayLike,
    centre: ArrayLike = (0, 0),
    *,
    deviations: float = 2,
    color: str = INK,
    ax: Axes | None = None,
) -> Axes:
    """Draw the ellipse that reaches so many standard deviations along each axis.

    Chapter 4 builds it from the eigenvectors of the 2 by 2 ``covariance``.
    """
    S, middle = _finite(covariance, "covariance", (2, 2)), _finite(centre, "centre")
    variances, axes = np.linalg.eigh(S)
    slack = 1e-6 * np.abs(S).max()  # Enough for rounding, even in float32.
    if abs(S[0, 1] - S[1, 0]) > slack or variances[0] < -slack:
        raise ValueError("covariance must be symmetric, with no negative eigenvalue.")
    if not 0 < deviations < np.inf:
        raise ValueError(f"deviations must be a positive number, not {deviations}.")
    theta = np.linspace(0, 2 * np.pi, 181)
    radii = deviations * np.sqrt(variances.clip(0))
    outline = (np.c_[np.cos(theta), np.sin(theta)] * radii) @ axes.T + middle
    ax = canvas(ax)
    ax.plot(outline[:, 0], outline[:, 1], color=color, lw=1.2)
    ax.set_aspect("equal")
    return ax


def plane(X: ArrayLike, *, ax: Any = None) -> Any:
    """Draw three columns, their best plane and the feet on it. ``ax`` must be 3-D."""
    points, names = _cloud(X, 3)
    pca = PCA(2).fit(X)
    scores = pca.transform(X)
    feet = pca.inverse_transform(scores)
    rules = np.linspace(1.15 * scores.min(axis=0), 1.15 * scores.max(axis=0), 7)
    sheet = pca.inverse_transform(np.dstack(np.meshgrid(*rules.T)).reshape(-1, 2))

    ax = plt.figure().add_subplot(projection="3d") if ax is None else ax
    ax.computed_zorder = False  # Or the sheet would veil all the points, or none.
    look = {"fc": (FIRST, 0.1), "ec": (FIRST, 0.25), "lw": 0.5, "shade": False}
    ax.plot_surface(*sheet.T.reshape(3, 7, 7), **look)
    drops = np.stack([points, feet], axis=1)[:: len(points) // 1000 + 1]
    ax.add_collection3d(Line3DCollection(drops, colors=LOST, ls=":", lw=1.2, zorder=1))
    size = np.clip(600 / len(points), 3, 28)
    ax.scatter(*feet.T, s=0.6 * size, marker="D", fc="w", ec=FIRST, depthshade=False)
    ax.scatter(*points.T, s=size, color=DATA, depthshade=False)

    # Look across the first axis and 25 degrees off the plane, so that the drops show.
    turn, up = np.radians([(a, 20) for a in range(360) if 25 <= a % 90 <= 65]).T
    eyes = np.c_[np.cos(up) * np.cos(turn), np.cos(up) * np.sin(turn), np.sin(up)]
    slant = np.abs(eyes @ np.cross(*pca.components_)) - np.sin(np.radians(25))
    best = np.argmin(slant**2 + 0.1 * (eyes @ pca.components_[0]) ** 2)
    ax.view_init(*np.degrees([up[best], turn[best]]))
    ax.set_proj_type("ortho")
    low, high = np.percentile(np.r_[points, sheet], [0, 100], axis=0)
    halves = np.maximum(high - low, 0.45 * max(high - low)) / 2  # Room for ticks.
    xlim, ylim, zlim = np.c_[-halves, halves] + (low + high)[:, None] / 2
    ax.set(xlim=xlim, ylim=ylim, zlim=zlim)
    for axis, name in zip([ax.xaxis, ax.yaxis, ax.zaxis], names):
        axis.set_label_text(name)
        axis.pane.set(facecolor="0.97", edgecolor="0.75", closed=True)
    ax.set_box_aspect(halves, zoom=0.9)
    ax.locator_params(nbins=4)
    ax.grid(False)
    return ax


def _cloud(X: ArrayLike, d: int) -> tuple[Floats, list[str]]:
    """The points of a table of d columns, and a title for each column."""
    table = as_table(X)
    require_finite(table)
    if table.values.shape[1] != d:
        wanted = "two" if d == 2 else "three"
        raise ValueError(f"X has {table.values.shape[1]} columns. Choose {wanted}.")
    names = table.columns or ["first variable", "second variable", "third variable"]
    return table.values.astype(float), [literal(name) for name in names]


def _finite(value: ArrayLike, name: str, shape: tuple[int, ...] = (2,)) -> Floats:
    array = np.asarray(value, dtype=float)
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError(f"{name} must hold finite numbers, in the shape {shape}.")
    return array
