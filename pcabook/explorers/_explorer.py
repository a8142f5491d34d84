"""How a figure shows itself: live in a browser, still on paper, and as plain text."""

import html
import io
import json
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from pcabook import plots

BASE = ["base/numbers", "base/card", "base/names", "base/panel", "base/controls"]
COLOURS = ["DATA", "FIRST", "SECOND", "LOST", "GUIDE", "INK"]


class Explorer:
    """A figure that ``web/<name>.js`` draws from ``data``, and ``still`` for print.

    The comment that opens the script is its title, for a screen reader.
    """

    def __init__(self, name: str, still: Callable[[Figure], Any], **data: Any) -> None:
        self.name, self._still = name, still
        self.title = _read(f"{name}.js").splitlines()[0].removeprefix("// ")
        self._data = json.dumps(data, default=lambda a: a.tolist(), allow_nan=False)

    def __repr__(self) -> str:
        return f"<Figure to drag ({self.name}): run this cell to see it>"

    def _repr_html_(self) -> str:
        page = Template(_read("base/page.html")).substitute(
            title=self.title,
            colours="".join(f"--{c.lower()}: {getattr(plots, c)};" for c in COLOURS),
            style=_read("base/style.css"),
            data=self._data.replace("<", r"\u003c"),  # so no label ends the script
            script="".join(_read(f"{name}.js") for name in [*BASE, self.name]),
        )
        frame = Template(_read("base/frame.html"))
        return frame.substitute(title=self.title, page=html.escape(page))

    def _repr_png_(self) -> bytes:
        with plt.rc_context():
            plots.use_style()
            figure, png = Figure(figsize=(7.2, 3.3)), io.BytesIO()  # unknown to pyplot
            self._still(figure)
            if any(ax.get_legend_handles_labels()[0] for ax in figure.axes):
                figure.legend(loc="outside upper right", ncols=4)
            figure.savefig(png, format="png")
        return png.getvalue()


def _read(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")
