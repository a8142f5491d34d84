"""Rows as points and variables as arrows, from tables of one or two coordinates."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D

from pcabook._checks import Table
from pcabook._numerics import Floats
from pcabook._rows import as_dates, as_numbers, match_rows
from pcabook.plots._geometry import ellipse
from pcabook.plots._labels import Labels, furthest, mark_dates, short
from pcabook.plots._style import COLOURS, GUIDE, INK, dots

# A gap has the code -1, so it takes the last shape and the last colour, which is grey.
_SHAPES = "o^sDvPX<>d" * 2 + "*"
_TONES = [colormaps["tab20"](i) for i in range(20) if i not in (14, 15)]  # No greys.
_MANY = [*_TONES[::2], INK, *_TONES[1::2], "navy", GUIDE]
_SHADES = colormaps["viridis"].with_extremes(bad=GUIDE)


class Rows:
    """The colour and shape of each row, from the options of `scores`."""

    def __init__(
        self, table: Table, groups: Any, shapes: Any = None, color: Any = None
    ) -> None:
        self.group, names = _coded("groups", groups, table, 20)
        self.shape, forms = _coded("shapes", shapes, table, 10)
        few = self.group.max() < COLOURS.index(GUIDE)
        self.colours: list[Any] = COLOURS if few else _MANY
        if shapes is None:
            self.shape = self.group
        self.key = [
            (name, self.colours[i], _SHAPES[i] if shapes is None else "o")
            for i, name in names.items()
        ]
        self.key += [("", "none", "o")] * bool(names and forms)
        self.key += [(name, INK, _SHAPES[i]) for i, name in forms.items()]
        self.scale: Any = None if color is None else _column("color", color, table)
        if color is not None and (names or as_numbers(self.scale) is None):
            raise ValueError(
                "color takes numbers or dates, in place of groups. To colour by labels "
                "pass groups=, and to show labels beside color pass shapes=."
            )

    def draw(self, ax: Axes, labels: Labels, z: Any, names: Any, room: int) -> None:
        """Scatter the rows. Labelled ones are all named if there is ``room``."""
        points = _plane(z, len(z))
        paint = None if self.scale is None else self._colour_bar(ax)
        members = z.groupby([self.group, self.shape]).indices
        layers = 10 if len(members) > 1 and len(z) > 5000 else 1
        for i in range(layers):  # In turns, so that no group buries the rest.
            for group, shape in sorted(members, key=lambda pair: (pair[0] < 0, pair)):
                rows = members[group, shape][i::layers]
                colour = self.colours[group] if paint is None else paint[rows]
                x, y = points[rows].T
                ax.scatter(x, y, color=colour, marker=_SHAPES[shape], **dots(len(z)))
        if self.key:
            marks = [Line2D([], [], lw=0, c=c, marker=m) for _, c, m in self.key]
            titles = [name for name, _, _ in self.key]
            ax.legend(marks, titles, loc=(1.02, 0), handletextpad=0)
        if names is None:
            numbered = isinstance(z.index[0], Integral)
            names = 0 if numbered else len(z) if len(z) <= room else 8
        named = furthest(z, names)
        labels.avoid(points)
        colours = [self.colours[i] for i in self.group[named]] if paint is None else ()
        labels.add(z.index[named], points[named], colours)

    def outline(self, ax: Axes, z: pd.DataFrame) -> None:
        """Draw the ellipse that would hold 95% of each group, were it Gaussian."""
        reach = np.sqrt(-2 * np.log(0.05))
        for i, part in z.groupby(self.group):
            if i != -1 and len(part) > 2:
                colour = self.colours[i]
                ellipse(part.cov(), part.mean(), deviations=reach, color=colour, ax=ax)
        ax.set_title("ellipses: 95% of a Gaussian group", loc="right", size=9)

    def _colour_bar(self, ax: Any) -> Any:
        """Draw the key to a continuous colour, and return the colour of each row."""
        x: Any = as_numbers(self.scale)
        shades = ScalarMappable(Normalize(x.min(), x.max()), _SHADES)
        title = short(self.scale.name) if isinstance(self.scale.name, str) else ""
        title += " (grey: missing)" * bool(x.hasnans)
        side = "bottom" if self.key else "right"
        bar = ax.figure.colorbar(shades, ax=ax, label=title, location=side, aspect=35)
        if as_dates(self.scale) is not None:
            mark_dates(bar.long_axis)
        return shades.to_rgba(x.to_numpy())


def _column(name: str, given: Any, table: Table) -> pd.Series:
    frame = match_rows(name, given, table)
    if frame.shape[1] != 1:
        raise ValueError(f"{name} has {frame.shape[1]} columns. Choose one.")
    return frame.iloc[:, 0]


def _coded(name: str, given: Any, table: Table, most: int) -> Any:
    """Each row's group as a number, and what to call each number."""
    if given is None:
        return np.zeros(len(table.values), int), {}
    column = _column(name, given, table).convert_dtypes()  # A gap turns 2 into 2.0.
    codes, found = column.factorize(sort=True)
    if isinstance(column.name, str) and found.dtype.kind in "biuf":
        found = pd.Index(f"{column.name} {value}" for value in found)  # "batch 2"
    if len(found) > most:
        raise ValueError(
            f"{len(found)} {name} are too many. Merge them to {most} at most. "
            "plots.scores shows a number or date with color=."
        )
    gap = {-1: "(missing)"} if -1 in codes else {}
    return codes, dict(enumerate(map(short, found))) | gap


def draw_variables(
    ax: Axes, labels: Labels, table: pd.DataFrame, note: str, height: int
) -> None:
    """Draw the arrows, name as many as can be read, and put the note beneath."""
    tips = _plane(table, height)
    tails = tips * [0, table.shape[1] == 1]
    named = furthest(table, 30) if len(table) <= 30 else _spread(table.to_numpy(), 12)
    rest = np.setdiff1d(range(len(table)), named)
    style: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": 1}
    style |= {"zorder": 3, "units": "inches", "width": 0.012, "headwidth": 5}
    for rows, colour, alpha in [(rest, GUIDE, 0.4), (named, INK, 0.8)]:
        steps = (tips - tails)[rows]
        ax.quiver(*tails[rows].T, *steps.T, color=colour, alpha=alpha, **style)
    ax.update_datalim(tips)
    ax.autoscale_view()
    labels.avoid(np.linspace(tails[named], tips[named], 16).reshape(-1, 2))
    labels.add(table.index[named], tips[named])
    if len(rest):
        note += f"\nOnly a selection of the {len(table)} arrows is named."
    text = ax.annotate(note.strip(), (0.5, 0), (0, -4), ax.xaxis.label, "offset points")
    text.set(ha="center", va="top", size=9)


def _spread(tips: Floats, count: int) -> list[int]:
    """The longest arrow, then each time the one least like those already chosen."""
    gap, chosen = np.linalg.norm(tips, axis=1), []
    for _ in range(count):
        chosen.append(int(gap.argmax()))
        gap = np.minimum(gap, np.linalg.norm(tips - tips[chosen[-1]], axis=1))
        gap[chosen] = -1
    return chosen


def _plane(table: pd.DataFrame, height: int) -> Floats:
    """Two coordinates for each row. A single column is spread out vertically."""
    rise = (np.arange(len(table)) + 0.5) * height / len(table) - 0.5
    return np.asarray(np.c_[table, rise][:, :2])
