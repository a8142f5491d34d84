"""Let printed sentences wrap to the reader's screen. Printed tables keep their columns.

A notebook breaks a long paragraph into lines, or JupyterLab would break it within
words. It indents each later line by four spaces, and the site joins those up again.
"""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

CARRIED_ON = re.compile(r"\n {4}(?=\S)")
PADDING = re.compile(r"(?m)^ |  |\t")  # Only a table lines things up with these.
BLOCK = (
    '<div class="output stream"><div class="highlight">'
    '<pre class="prose">{}</pre></div></div>'
)


def wrap_prose(app: Sphinx, tree: Any, page: str) -> None:
    if app.builder.format != "html":
        return
    for block in list(tree.findall(nodes.literal_block)):
        text = CARRIED_ON.sub(" ", block.astext())
        if "stream" in block["classes"] and not PADDING.search(text):
            lines = (f"<span>{escape(line)}\n</span>" for line in text.splitlines())
            html = BLOCK.format("".join(lines))
            block.parent.replace(block, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", wrap_prose, priority=900)  # After all that read it.
    return {"parallel_read_safe": True, "parallel_write_safe": True}
