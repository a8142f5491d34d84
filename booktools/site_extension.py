"""A Sphinx extension that makes the book a site, which works from disk too."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from booktools.refresh import quiet_kernels

HERE = Path(__file__).parent
PARTS = [
    "assets",
    "exercises",
    "proof_notes",
    "printed",
    "references",
    "equations",
    "previews",
    "search",
]


def configure(app: Sphinx, config: Config) -> None:
    config.numfig = False  # JupyterLab shows no figure numbers, so the text uses none.
    config.html_static_path.append(str(HERE / "static"))
    config.templates_path.append(str(HERE / "templates"))
    quiet_kernels()
    app.parallel = min(4, os.cpu_count() or 1)  # Run chapters side by side.
    # It acts only after every page is read, but does not declare itself safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
) -> None:
    """Remove the scripts of Thebe, which the book does not use and which throw."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes}".lower()
    ]


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_css_file("book.css")
    for script in "book.js", "sideways.js", "zoom.js":
        app.add_js_file(script, loading_method="defer")
    for part in PARTS:
        app.setup_extension(f"booktools.{part}")
    app.connect("config-inited", configure)
    app.connect("html-page-context", drop_thebe, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
