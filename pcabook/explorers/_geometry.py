"""The figures of points and vectors in two or three dimensions."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from numpy.typing import ArrayLike

from pcabook import PCA, plots
from pcabook._checks import as_table
from pcabook.explorers._explorer import Explorer
from pcabook.plots import DATA, FIRST, GUIDE, INK, LOST, SECOND
from pcabook.plots._style import literal

MAX_POINTS = 500


def turn_axis(X: ArrayLike) -> Explorer:
    """Turn a line through two columns, trading kept for lost variance (chapter 5)."""
    cloud, data = _cloud(X, 2)
    theta = np.radians(np.arange(181))
    directions = np.c_[np.cos(theta), np.sin(theta)]
    kept = (cloud @ directions.T).var()
    start = (kept.argmax() + 50) % 180

    def still(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        plots.projection(cloud, directions[start], ax=left).set_adjustable("datalim")
        right.plot(kept, "-D", color=FIRST, markevery=[start], label="kept")
        right.plot(cloud.var().sum() - kept, ":", color=LOST, label="lost")
        right.set(xlabel="angle of the line (degrees)", ylabel="variance", ylim=0)

    return Explorer("turn_axis", still, start=start, **data)


def rotate_cloud(X: ArrayLike) -> Explorer:
    """Look at three columns and their best plane from any side (chapter 1)."""
    cloud, data = _cloud(X, 3)
    pca = PCA(2).fit(cloud)
    data["points"] = data["points"] - pca.mean_

    def still(figure: Figure) -> None:
        figure.set(figheight=4, layout_engine="none")
        plots.plane(cloud, ax=figure.add_axes((0, 0.08, 1, 0.92), projection="3d"))

    return Explorer("rotate_cloud", still, axes=pca.components_, **data)


def drag_points(X: ArrayLike) -> Explorer:
    """Move the points of two columns, and watch their covariance (chapter 3)."""
    cloud, data = _cloud(X, 2)
    pca = PCA().fit(cloud)
    across, up = map(literal, cloud.columns)

    def still(figure: Figure) -> None:
        ax = figure.add_subplot(xlabel=across, ylabel=up)
        ax.scatter(*data["points"].T, color=DATA)
        plots.ellipse(cloud.cov(), pca.mean_, ax=ax).plot(*pca.mean_, "+", c=INK)
        arms = 2 * np.sqrt(pca.explained_variance_)[:, None] * pca.components_
        for arm, colour in zip(arms, [FIRST, SECOND]):
            plots.arrow(arm, start=pca.mean_, color=colour, ax=ax)
        ax.set_aspect("auto" if data["uneven"] else "equal", "datalim")

    return Explorer("drag_points", still, **data)


def compare_lines(X: ArrayLike) -> Explorer:
    """Move points under both regression lines and the first axis (chapter 6)."""
    cloud, data = _cloud(X, 2)

    def still(figure: Figure) -> None:
        ax = plots.projection(cloud, ax=figure.add_subplot())
        ax.set_aspect("auto" if data["uneven"] else "equal", "datalim")
        ax.lines[0].set_label("first axis")
        # Each regression line runs along one row of the covariance matrix.
        rows = cloud.cov().to_numpy()
        for (run, rise), name, dashes in zip(rows, ["y on x", "x on y"], ["--", "-."]):
            if run or rise:
                slope = rise / run if run else np.inf
                line = ax.axline(tuple(cloud.mean()), slope=slope, label=name)
                line.set(color=INK, linestyle=dashes, linewidth=1.2)

    return Explorer("compare_lines", still, **data)


def change_unit(X: ArrayLike) -> Explorer:
    """Rescale the second of two columns, and watch the first axis swing (chapter 8)."""
    cloud, data = _cloud(X, 2)
    across, up = np.ptp(data["points"], axis=0)
    if not across / 1e20 < up < across * 1e20:
        raise ValueError("A column is constant, or 1e20 times as narrow. Pick another.")
    level = round(np.log10(across / up))  # the power of ten that evens the two out
    steps = range(20 * min(level - 2, -1), 20 * max(level + 2, 1) + 1)
    factors = np.array([float(f"{10 ** (step / 20):.2g}") for step in steps])
    (xx, xy), (_, yy) = np.cov(data["points"].T / across)
    angles = np.degrees(np.arctan2(2 * xy * factors, xx - yy * factors**2)) / 2

    def still(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        plots.projection(cloud, ax=left).set_adjustable("datalim")
        right.semilogx(factors, angles, "-D", c=FIRST, markevery=[steps.index(0)])
        right.set_xlabel(f"multiplier of\n{literal(cloud.columns[1])}")
        right.set_ylabel("angle of the first axis (degrees)")

    return Explorer("change_unit", still, factors=factors, angles=angles, **data)


def move_vector(A: ArrayLike) -> Explorer:
    """Turn v until Av lines up with it, for any real 2 by 2 matrix A (chapter 4)."""
    matrix = as_table(A).values.astype(float)
    if matrix.shape != (2, 2) or not abs(matrix).max() <= 1e100:
        raise ValueError("A must be 2 by 2, with finite entries of size at most 1e100.")
    longest = np.linalg.norm(matrix, 2) or 1  # Av is drawn to a scale that suits v
    scale = 1 if 0.5 <= longest <= 3.5 else float(f"{2 / longest:.0e}")

    def still(figure: Figure) -> None:
        ax = plots.ellipse(np.eye(2), deviations=1, ax=figure.add_subplot())
        drawn = scale * matrix
        v = np.array([0, 1] if np.hypot(*drawn[:, 1]) > 0.35 else [0.6, 0.8])
        plots.ellipse(drawn @ drawn.T, deviations=1, color=GUIDE, ax=ax)
        plots.arrow(drawn @ v, "$Av$", ax=ax)
        plots.arrow(v, "$v$", color=INK, ax=ax)
        ax.set(xlabel="first entry", ylabel="second entry")
        ax.set_title("" if scale == 1 else f"$Av$ is drawn {scale:g} times its size")
        ax.margins(0.12)

    return Explorer("move_vector", still, matrix=matrix, scale=scale)


def walk_circle(X: ArrayLike) -> Explorer:
    """Walk the unit circle over the variance contours of two columns (chapter 5)."""
    pca = PCA().fit(X)
    if pca.n_features_in_ != 2:
        raise ValueError(f"X has {pca.n_features_in_} columns. Choose 2 to draw.")
    axes, variances = pca.components_, pca.explained_variance_
    levels = variances[0] * np.array([1 / 16, 1 / 4, 9 / 16, 1, 25 / 16, 9 / 4])

    def still(figure: Figure) -> None:
        ax = plots.ellipse(np.eye(2), deviations=1, ax=figure.add_subplot())
        a, b = np.meshgrid(*[np.linspace(-2.2, 2.2, 120)] * 2)
        height = (np.dstack([a, b]) @ axes.T) ** 2 @ variances
        ax.contour(a, b, height, levels, colors=GUIDE, linewidths=0.9)
        uphill = (axes[:, 1] * variances) @ axes  # S times u = (0, 1)
        uphill /= np.hypot(*uphill) or 1
        plots.arrow(0.9 * uphill, r"$\nabla f$", start=(0, 1), ax=ax)
        plots.arrow((0, 0.55), "$2u$", start=(0, 1), color=INK, ax=ax)
        ax.set(xlabel="$a$", ylabel="$b$")

    data = {"axes": axes, "variances": variances, "levels": levels}
    return Explorer("walk_circle", still, **data)


def _cloud(X: ArrayLike, d: int) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Check a cloud, and return a copy for the still and the same for the script.

    A column far from zero is measured from a round number, which its label gives.
    The still calls a column by its place if its font or its room cannot take the name.
    """
    table = as_table(X)
    n, columns = table.values.shape
    if columns != d:
        raise ValueError(f"X has {columns} columns. Choose {d} to draw.")
    if n > MAX_POINTS:
        raise ValueError(
            f"X has {n} rows, and this figure draws at most {MAX_POINTS}. Pass a "
            f"sample, such as X.sample({MAX_POINTS}) for a DataFrame."
        )
    mean = PCA(1).fit(X).mean_
    ranges = np.ptp(table.values - mean, axis=0).astype(float)
    ranges[ranges == 0] = ranges.max()
    usual = [f"{word} variable" for word in ("first", "second", "third")[:d]]
    labels = [" ".join(str(label).split()) for label in table.columns or usual]
    letters = set(get_font(findfont(FontProperties())).get_charmap())
    origin, offsets, printed = np.zeros(d), [""] * d, []
    for j, (name, width) in enumerate(zip(labels, ranges)):
        if abs(mean[j]) > 1000 * width:
            origin[j] = round(float(mean[j]), -int(np.ceil(np.log10(width))) - 1)
            offsets[j] = f" {'−' if origin[j] > 0 else '+'} {abs(origin[j]):.16g}"
        fits = len(name) <= (60 if d == 2 else 30) and set(map(ord, name)) <= letters
        printed.append(textwrap.fill((name if fits else usual[j]) + offsets[j], 30))
    points = np.float64(table.values - origin)
    uneven = max(ranges) > 5 * min(ranges)
    data = {"points": points, "labels": labels, "offsets": offsets, "uneven": uneven}
    return pd.DataFrame(points, columns=printed), data
