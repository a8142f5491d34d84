"""Set a proof cell's opening comment as prose that no fold hides, and name its fold."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from booktools.exercises import rewrite

COMMENT = re.compile(r"(?:#.*\n?)*")
FIELD = re.compile(r"\b(Covers:|Checks:|Assumes:)")


def name_folds(app: Sphinx, tree: Any) -> None:
    """A proof cell that is folded whole hides its mathematics, and not only code."""
    for cell in tree.findall(nodes.container):
        if {"tag_proof", "tag_hide-cell"} <= set(cell["classes"]):
            cell["prompt_show"] = "Show the machine check"
            cell["prompt_hide"] = "Hide the machine check"


def lift_comments(app: Sphinx, tree: Any, page: str) -> None:
    for cell in tree.findall(nodes.container):
        if "tag_proof" not in cell["classes"]:
            continue
        code = cell.next_node(nodes.literal_block)
        comment = COMMENT.findall(code.astext())[0]
        rewrite(code, code.astext().removeprefix(comment))
        note = nodes.paragraph(classes=["proof-note"])
        note += [nodes.strong("", "Checked by SymPy."), nodes.Text(" ")]
        text = " ".join(line.lstrip("# ") for line in comment.splitlines())
        for piece in FIELD.split(text):
            note += (
                nodes.emphasis("", piece) if FIELD.match(piece) else nodes.Text(piece)
            )
        cell.insert(0, note)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", name_folds)
    app.connect("doctree-resolved", lift_comments, priority=600)  # Before linking.
    return {"parallel_read_safe": True, "parallel_write_safe": True}
