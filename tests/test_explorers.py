"""What the draggable figures promise before any browser runs them."""

import io
import json
import re
from html.parser import HTMLParser

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.stats import chi2, kstest

from pcabook import PCA, explorers, plots

pytestmark = pytest.mark.filterwarnings("error")

TABLE = np.random.default_rng(0).normal(size=(12, 4)).cumsum(axis=1) + [5, -3, 20, 9]
COLUMNS = {
    explorers.turn_axis: 2,
    explorers.drag_points: 2,
    explorers.compare_lines: 2,
    explorers.change_unit: 2,
    explorers.rotate_cloud: 3,
    explorers.walk_circle: 2,
    explorers.rebuild_images: 4,
    explorers.shrink_directions: 4,
}
CLOUDS = list(COLUMNS)[:5]


def example(make):
    if make is explorers.plant_axis:
        return make()
    return make(TABLE[:, : COLUMNS[make]] if make in COLUMNS else [[1, 2], [0, 3]])


def regress(y):
    return explorers.shrink_directions(pd.DataFrame(TABLE), y)


def tags(text):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, pairs: found.append((tag, dict(pairs)))
    parser.feed(text)
    return found


def page(figure):
    return dict(tags(figure._repr_html_()))["iframe"]["srcdoc"]


def sent(figure):
    return json.loads(re.search(r'id="data">(.*?)</script>', page(figure))[1])


def still(figure):
    paper = Figure()
    figure._still(paper)
    return paper.axes


@pytest.mark.parametrize(
    "make", [*COLUMNS, explorers.move_vector, explorers.plant_axis]
)
def test_a_figure_shows_itself_in_three_ways_and_leaves_matplotlib_alone(make):
    figure, style = example(make), dict(plt.rcParams)
    assert (
        repr(figure) == f"<Figure to drag ({make.__name__}): run this cell to see it>"
    )

    frame = dict(tags(figure._repr_html_()))["iframe"]
    assert frame["sandbox"] == "allow-scripts" and len(frame["title"]) > 40
    assert not any({"src", "href"} & set(pairs) for _, pairs in tags(page(figure)))
    assert f"--first: {plots.FIRST};" in page(figure)
    assert figure._repr_html_() == example(make)._repr_html_()

    assert plt.imread(io.BytesIO(figure._repr_png_())).std() > 0.03
    assert not plt.get_fignums() and dict(plt.rcParams) == style


@pytest.mark.parametrize("make", CLOUDS[:4])
def test_the_still_and_the_script_get_the_points_as_they_were_when_passed(make):
    X = TABLE[:, :2].copy()
    figure = make(X)
    X[:] = 0
    assert np.array_equal(sent(figure)["points"], TABLE[:, :2])
    drawn = [marks.get_offsets() for marks in still(figure)[0].collections]
    assert any(np.array_equal(points, TABLE[:, :2]) for points in drawn)


def test_the_still_has_the_three_slopes():
    x, y = TABLE[:, :2].T
    run, rise = PCA().fit(TABLE[:, :2]).components_[0]
    lines = {line.get_label(): line for line in still(example(CLOUDS[2]))[0].lines}
    assert np.isclose(lines["first axis"].get_slope(), rise / run)
    assert np.isclose(lines["y on x"].get_slope(), np.polyfit(x, y, 1)[0])
    assert np.isclose(lines["x on y"].get_slope(), 1 / np.polyfit(y, x, 1)[0])


def test_the_still_images_are_those_that_pca_rebuilds():
    X, pca = np.random.default_rng(1).uniform(3, 9, size=(20, 9)), PCA(4)
    rebuilt = (pca.inverse_transform(pca.fit_transform(X)) - X.min()) / np.ptp(X)
    strip = still(explorers.rebuild_images(X))[1].images[0].get_array()
    assert np.allclose(strip[:, 3:6], rebuilt[1].reshape(3, 3))


def test_a_response_is_matched_to_the_rows_by_label():
    y = pd.Series(TABLE[:, 0] ** 2)
    assert sent(regress(y[::-1])) == sent(regress(y.tolist()))


def test_the_simulated_lengths_are_those_of_independent_gaussian_vectors():
    data = sent(explorers.plant_axis())
    down, across = (
        chi2.cdf(data[side][1:], range(1, 2000)) for side in ("down", "across")
    )
    assert kstest(np.r_[down, across], "uniform").pvalue > 0.01
    assert abs(np.corrcoef(down, across)[0, 1]) < 0.07


@pytest.mark.parametrize(("n", "d"), [(60, 20), (20, 60)])
def test_the_still_shows_the_sample_that_the_script_gets(n, d):
    figure = explorers.plant_axis(n, d, 5)
    data, B = sent(figure), np.zeros((n, d + 1))
    for i in range(min(n - 1, d)):
        B[i, i : i + 2] = np.sqrt([data["down"][n - 1 - i], data["across"][d - 1 - i]])
    B[:, 0] *= np.sqrt(6)
    law, edge, top = still(figure)[0].lines
    assert np.isclose(top.get_xdata()[0], np.linalg.norm(B, 2) ** 2 / (n - 1))
    assert np.isclose(edge.get_xdata()[0], (1 + np.sqrt(d / n)) ** 2)
    count = law.get_ydata()
    in_all = count.mean() * len(still(figure)[0].patches)
    assert in_all == pytest.approx(min(n, d), rel=0.01)


@pytest.mark.parametrize("make", CLOUDS)
def test_labels_stay_text(make):
    labels = ["</script><!--<b>", r"""$\bad{$ "a" 'b' &lt; $title""", 7][
        : COLUMNS[make]
    ]
    figure = make(pd.DataFrame(TABLE[:, : len(labels)], columns=labels))
    assert sent(figure)["labels"] == [str(label) for label in labels]
    assert tags(page(figure)) == tags(page(example(make)))
    assert figure._repr_png_().startswith(b"\x89PNG")  # bad maths would raise


@pytest.mark.parametrize("name", ["体重", "a very long name " * 20])
def test_a_name_that_the_still_cannot_print_gives_way_to_its_place(name):
    figure = explorers.drag_points(pd.DataFrame(TABLE[:, :2], columns=[name, "βé"]))
    assert figure._repr_png_()  # a missing letter or a collapsed layout would warn
    (ax,) = still(figure)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("first variable", "βé")
    assert sent(figure)["labels"][0] == name.strip()


@pytest.mark.parametrize("size", [1e-100, 0.01, 1, 1e90])
def test_the_still_draws_both_arrows_at_a_size_to_see(size):
    (ax,) = still(explorers.move_vector(size * np.array([[3, 0.01], [0.01, 0.002]])))
    assert all(0.3 < np.hypot(*arrow.xy) < 4 for arrow in ax.texts)
    assert ("times its size" in ax.get_title()) == (size != 1)


def test_a_far_column_is_measured_from_a_round_number_that_its_label_gives():
    X = pd.DataFrame({"t": 2**60 + np.array([0, 1, 4]), "v": [-7e9 + 1, -7e9, -7e9]})
    data = sent(explorers.turn_axis(X[["v", "t"]].assign(t=[0, 1, 4])))
    assert data["offsets"] == [" + 7000000000", ""]
    assert data["points"] == [[1, 0], [0, 1], [0, 4]]
    if np.finfo(np.longdouble).nmant >= 63:
        points = np.array(sent(explorers.turn_axis(X))["points"])
        assert np.array_equal(np.diff(points[:, 0]), [1, 3])


@pytest.mark.parametrize("size", [1e-15, 1, 1e6])
def test_the_unit_can_swing_the_axis_all_the_way(size):
    x = np.array([1.0, 2, 4])
    data = sent(explorers.change_unit(np.c_[x, size * x]))
    slopes = size * np.array(data["factors"])
    assert np.allclose(data["angles"], np.degrees(np.arctan(slopes)))
    assert 1 in data["factors"] and data["angles"][0] < 2 < 88 < data["angles"][-1]


@pytest.mark.parametrize("make", CLOUDS)
def test_a_cloud_may_have_500_points_and_no_more(make):
    X = np.random.default_rng(2).normal(size=(501, COLUMNS[make]))
    assert len(sent(make(X[:500]))["points"]) == 500
    with pytest.raises(ValueError, match="501 rows.*at most 500"):
        make(X)


@pytest.mark.parametrize("make", COLUMNS)
def test_what_pca_refuses_is_refused_in_the_same_words(make):
    X = pd.DataFrame(TABLE[:, : COLUMNS[make]]).add_prefix("c")
    spoilt = [X.assign(c1=cell) for cell in (np.nan, np.inf, "1,5")]
    for bad in [*spoilt, X[:1], X * 0, X["c0"]]:
        with pytest.raises((ValueError, TypeError)) as refusal:
            PCA().fit(bad)
        with pytest.raises(refusal.type, match=re.escape(str(refusal.value))):
            make(bad)


@pytest.mark.parametrize(
    ("make", "bad", "message"),
    [
        (explorers.turn_axis, TABLE, "4 columns. Choose 2"),
        (explorers.walk_circle, TABLE, "4 columns. Choose 2"),
        (explorers.rotate_cloud, TABLE, "4 columns. Choose 3"),
        (explorers.change_unit, [[1, 2], [3, 2]], "constant"),
        (explorers.change_unit, [[1, 0], [3, 1e-22]], "times as narrow"),
        (explorers.move_vector, np.eye(3), "2 by 2"),
        (explorers.move_vector, [[1, np.nan], [0, 1]], "finite"),
        (explorers.move_vector, [[1, 1e200], [0, 1]], "finite"),
        (explorers.rebuild_images, np.eye(65), "column of labels"),
        (explorers.rebuild_images, np.eye(17**2), "16 by 16"),
        (explorers.plant_axis, 2001, "10 to 2000 rows"),
        (explorers.plant_axis, 20.5, "whole"),
        (lambda bad: explorers.plant_axis(strength=bad), np.nan, "from 0 to 100"),
        (lambda k: explorers.shrink_directions(TABLE, k=k), 5, "from 1 to 4"),
        (regress, TABLE[1:, 0], "one entry for each"),
        (regress, TABLE[:, :2], "a number for each"),
        (regress, np.r_[np.nan, 1:12], "a number for each"),
        (regress, np.ones(12), "must vary"),
        (regress, pd.Series(TABLE[:, 0], range(1, 13)), "does not match"),
    ],
)
def test_what_a_figure_cannot_draw_is_refused(make, bad, message):
    with pytest.raises(ValueError, match=message):
        make(bad)
