"""Chapter 21 carries a reader's sampling weights through to the write-up."""

import nbformat
import numpy as np
import pandas as pd
import pytest

from booktools.contents import CHAPTERS

CELLS = nbformat.read(CHAPTERS / "21_tests_and_surveys.ipynb", 4).cells
END = next(i for i, cell in enumerate(CELLS) if "## Five-point scales" in cell.source)


@pytest.fixture
def analyse(tmp_path, monkeypatch):
    """Run the main analysis on a table, without its proofs and later figures."""
    monkeypatch.chdir(CHAPTERS)
    monkeypatch.setattr("pcabook.plots.use_style", lambda: None)
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)

    def analyse(table, **settings):
        table.to_csv(path := tmp_path / "survey.csv", index=False, sep=";", decimal=",")
        names = {}
        for cell in CELLS[:END]:
            tags = cell.metadata.get("tags", [])
            draws = "hide-input" in tags and "plt.show()" in cell.source
            if cell.cell_type == "code" and "proof" not in tags:
                if not (draws and names):
                    exec(cell.source, names)
                if "parameters" in tags:
                    names |= {"path": path, "not_items": [], "group": None} | settings
        names["plt"].close("all")
        return names

    return analyse


def answers(rng, people, pattern):
    opinions = rng.normal(size=(people, 2)) @ pattern + rng.normal(size=(people, 6))
    return pd.DataFrame(opinions + 20, columns=list("abcdef")).round(2)


def test_a_weight_of_three_counts_as_three_people(analyse, capsys):
    rng = np.random.default_rng(21)
    common = answers(rng, 150, np.array([[2, 2, 2, 1, 0, 0], [0, 0, 0, 1, 2, 2]]))
    rare = answers(rng, 90, np.array([[2, 2, 1, 0, 0, 1], [0, 0, 0, 3, 2, 2]])) + 1
    table = pd.concat([common.assign(w=1), rare.assign(w=3)], ignore_index=True)
    unusable = common[:2].assign(w=[0, np.nan])

    weighted = analyse(pd.concat([table, unusable]), weight="w")
    said = " ".join(capsys.readouterr().out.split())
    repeated = analyse(table.loc[table.index.repeat(table.w)].drop(columns="w"))

    for name in "R", "eigenvalues", "adequacy", "pattern", "phi", "match":
        np.testing.assert_allclose(weighted[name], repeated[name], atol=1e-6)
    assert weighted["reliability"] == pytest.approx(repeated["reliability"])
    np.testing.assert_allclose(
        weighted["scores"].to_numpy().repeat(table.w, axis=0),
        repeated["scores"],
        rtol=0.005,  # The variances' divisors differ a little.
        atol=1e-6,
    )
    assert "240 of 242 people have a weight" in said
    assert "used the sampling weights" in said and "sample size, 184." in said


def test_weights_are_read_as_written_beside_whole_numbers_and_codes(analyse):
    rng = np.random.default_rng(1)
    table = (answers(rng, 60, np.ones((2, 6))) - 17).round().clip(1, 5).astype(int)
    table["w"] = [9, *rng.uniform(0.5, 4, 59).round(3)]
    table.loc[59, "a"] = 9
    found = analyse(table, weight="w", na_values=[9])
    assert list(found["weights"]) == list(table.w[:59])


def test_unequal_weights_make_no_component_out_of_noise(analyse):
    rng = np.random.default_rng(0)
    noise = answers(rng, 600, np.zeros((2, 6)))
    found = analyse(noise.assign(w=rng.lognormal(0, 1.3, 600)), weight="w")
    assert found["by_horn"] == 0 and found["p"] > 0.05
