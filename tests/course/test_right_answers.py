"""The strictest checks also accept right answers that are not the book's own."""

import nbformat
import numpy as np
import pytest

from booktools.contents import CHAPTERS
from pcabook import PCA

# Each turns the first text into the second in the exercise's solution.
OTHER_WAYS = [
    ("11-3", "np.sum((new - copies) ** 2, axis=1)", "((new - copies) ** 2).mean(1)"),
    ("11-3", "np.sum((new - copies) ** 2,", "np.linalg.norm(new - copies,"),
    ("11-3", "PCA(k)", "PCA(k, whiten=True, ddof=0)"),
    ("11-3", "images[labels == digit]", "images[labels == digit].astype('float32')"),
    ("11-3", "np.argmin(errors, axis=0)", "list(np.argmin(errors, axis=0))"),
    ("14-3", "ica(signals @", "ica((signals - signals.mean(axis=0)) @"),
    (
        "14-3",
        "append(match(signals, recovered).min())",
        "extend(match(signals, recovered))",
    ),
    (
        "14-3",
        "range(20):\n        signals = draw(size=(500, 2))",
        "draw(size=(20, 500, 2)):\n        signals = _",
    ),
    ("16-1", "[0.1 / (6 - 5), 0.2 / (6 - 1)]", "np.array([0.1, 0.04])"),
    ("21-3", "0.6 * x + 0.8 * w", "0.6 * x - 0.8 * w"),
    ("21-3", "default_rng(0)", "default_rng(len(cuts))"),
    ("21-3", "np.digitize(x, cuts)", "1 + sum(x > cut for cut in cuts)"),
    ("23-3", "astype(float)", "astype('float32')"),
    ("23-3", "astype(float)", "astype('int64')"),
    (
        "23-3",
        "np.linalg.eigh(total).eigenvectors[:, ::-1][:, :k].T",
        "-np.linalg.svd(total).Vh[:k]",
    ),
]


@pytest.mark.parametrize(("exercise", "old", "new"), OTHER_WAYS)
def test_another_right_answer_passes(exercise, old, new):
    (path,) = CHAPTERS.glob(f"{exercise[:2]}_*.ipynb")
    cells = nbformat.read(path, 4).cells
    ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells]
    answer, check = cells[ids.index(f"answer-{exercise}") :][:2]
    assert old in answer.source
    names = {"np": np, "PCA": PCA}
    exec(answer.source.replace(old, new), names)
    exec(check.source, names)
