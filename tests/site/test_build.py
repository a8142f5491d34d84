"""What the extensions make of a book of one small chapter."""

import io
import re

import nbformat
import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from booktools.contents import CHAPTERS

SETTINGS = """
extensions = ["myst_nb", "booktools.exercises", "booktools.references"]
extensions += ["booktools.pdf_extension", "booktools.printed"]
myst_enable_extensions = ["amsmath", "dollarmath"]
nb_execution_mode = "off"
latex_documents = [("index", "book.tex", "Book", "", "manual")]
"""
FRONT = "# Book\n\n{}\n\n```{{toctree}}\n:caption: Part\n\nfive\n```\n"
TEXT = r"""# 5. Five

> **Theorem 5.1 (true).** It is so.

\begin{equation*}
a = b \tag{5.1}
\end{equation*}
"""


@pytest.fixture
def build(tmp_path):
    """Build that text and chapter 5's exercises, under a front page of given words."""
    notebook = nbformat.read(CHAPTERS / "05_maximum_variance.ipynb", as_version=4)
    first = next(i for i, c in enumerate(notebook.cells) if "**Exercise" in c.source)
    notebook.cells[:first] = [nbformat.v4.new_markdown_cell(TEXT)]
    nbformat.write(notebook, tmp_path / "five.ipynb")
    (tmp_path / "conf.py").write_text(SETTINGS)

    def build(words, builder):
        (tmp_path / "index.md").write_text(FRONT.format(words))
        out, warnings = tmp_path / builder, io.StringIO()
        with docutils_namespace():
            Sphinx(tmp_path, tmp_path, out, out, builder, {}, None, warnings).build()
        name = {"html": "index.html", "latex": "book.tex"}[builder]
        return (out / name).read_text(encoding="utf-8"), warnings.getvalue()

    return build


def test_a_reference_is_a_link_or_else_a_warning(build):
    words = "Theorems 5.1 to 5.9, *(5.1)*, chapter 5, chapter 6 and `Exercise 9.9`."
    html, warnings = build(words, "html")
    assert re.findall(r'class="to-[^>]*href="(.*?)">(.*?)<', html) == [
        ("five.html#theorem-5-1", "5.1"),
        ("five.html#equation-5-1", "(5.1)"),
        ("five.html", "chapter 5"),
    ]
    lost = re.findall(r"index.md.* reference to (.*) points nowhere", warnings)
    assert lost == ["theorem 5.9", "chapter 6"]


def test_printed_sentences_are_joined_up_and_tables_are_not(build, tmp_path):
    sentences = "We ran <b> on\n    two lines.\nThen we stopped.\n"
    tables = ["k  error\n1   0.5\n", "[[1 2]\n [3 4]]\n", "    one: 1\nanother: 2\n"]
    notebook = nbformat.read(tmp_path / "five.ipynb", as_version=4)
    for text in sentences, *tables:
        outputs = [nbformat.v4.new_output("stream", text=text)]
        notebook.cells.append(nbformat.v4.new_code_cell("say()", outputs=outputs))
    nbformat.write(notebook, tmp_path / "five.ipynb")
    build("", "html")
    html = (tmp_path / "html/five.html").read_text(encoding="utf-8")
    assert "<span>We ran &lt;b&gt; on two lines.\n</span><span>Then we" in html
    assert all(table in html for table in tables)


def test_a_box_left_open_is_a_warning(build):
    _, warnings = build('<div class="alert alert-info">\n\nWords.', "html")
    assert "not closed" in warnings


def test_the_pdf_has_links_and_its_answers_at_the_back(build):
    tex, _ = build("Theorem 5.1, (5.1), Exercise 5.1 and chapter 5.", "latex")
    links = set(re.findall(r"\\hyperref\[(\\detokenize\{five:[a-z:].*?)\]", tex))
    assert {
        rf"\detokenize{{five:{kind}-5-1}}" for kind in ("theorem", "equation")
    } < links
    assert [link for link in links if rf"\label{{{link}}}" not in tex] == []

    text, hints, solutions = re.split(r"\\chapter\{(?:Hints|Solutions)\}", tex)
    answer = r"\PYG{n}{top\PYGZus{}variance} \PYG{o}{=}"
    assert answer in solutions and answer not in text + hints
    assert r"\bookanswer{Hint-5.1}" in hints and "booklabel{Hint" not in text
    assert r"first\PYGZus{}axis" in text  # The code that an exercise starts from.
    assert not re.search(r"BEGIN SOLUTION|Correct\.", tex)
