import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.dates import date2num
from matplotlib.path import Path
from matplotlib.quiver import Quiver
from numpy.testing import assert_allclose
from sklearn import decomposition
from sklearn.pipeline import make_pipeline

from pcabook import PCA, datasets, interpret, outliers, plots

rng = np.random.default_rng(9)
X = rng.normal(size=(60, 4)) @ rng.normal(size=(4, 4)) + [20, -10, 5, 40]
MAPS = [plots.scores, plots.biplot, plots.correlation_circle]


def dots(ax):
    found = [c for c in ax.collections if isinstance(c, PathCollection)]
    return [np.asarray(c.get_offsets()) for c in found]


def arrows(ax):
    """The named arrows, in the order of their numbered variables."""
    quiver = [c for c in ax.collections if isinstance(c, Quiver)][-1]
    order = [int(text.get_text()) for text in ax.texts[: quiver.N]]
    return np.c_[quiver.U, quiver.V][np.argsort(order)]


def shown(ax):
    ax.figure.canvas.draw()
    return [text for text in ax.texts if text.get_visible() and text.get_text()]


def test_scores_are_drawn_on_the_chosen_components_at_equal_aspect():
    pca = PCA().fit(X)
    ax = plots.scores(pca, X, components=(3, 1))
    assert_allclose(dots(ax)[0], pca.transform(X)[:, [2, 0]])
    assert ax.get_xlabel().startswith("PC3") and ax.get_aspect() == 1
    assert f"{pca.explained_variance_ratio_[0]:.1%}" in ax.get_ylabel()


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("scaling", ["distance", "covariance"])
def test_a_biplot_rebuilds_the_table_at_its_stated_scaling(scaling, whiten):
    ax = plots.biplot(PCA(whiten=whiten).fit(X), X, scaling=scaling)
    stretch = float(ax.texts[-1].get_text().split("×")[1].rstrip("."))
    points, tips = dots(ax)[0], arrows(ax) / stretch
    Q, s, axes = np.linalg.svd(X - X.mean(axis=0))
    assert_allclose(points @ tips.T, Q[:, :2] * s[:2] @ axes[:2], atol=1e-10)
    unit = tips.T @ tips if scaling == "distance" else np.cov(points.T)
    assert_allclose(unit, np.eye(2), atol=1e-10)


def test_the_circle_shows_correlations_even_without_standardizing():
    pca = PCA(2).fit(X)
    expected = np.corrcoef(X.T, pca.transform(X).T)[:4, 4:]
    assert_allclose(arrows(plots.correlation_circle(pca, X)), expected)


def test_the_scree_shows_shares_of_the_whole_variance():
    variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    percent = 100 * variances[:3] / variances.sum()
    ax = plots.scree(PCA(3).fit(X))
    assert_allclose([bar.get_height() for bar in ax.patches], percent)
    assert_allclose(ax.lines[0].get_ydata(), percent.cumsum())
    assert not plots.scree(PCA(3).fit(X), cumulative=False).lines


@pytest.mark.parametrize("new", [False, True])
def test_the_outlier_map_marks_and_names_the_rows_past_a_limit(new):
    pca = PCA(2).fit(X[:30] if new else X)
    rows = X.copy()
    rows[7] += 30 * PCA().fit(X).components_[2]
    reference = X[30:] if new else None
    ax = plots.outlier_map(pca, rows, confidence=0.9, reference=reference, names=1)
    limits = [
        outliers.t2_limit(pca, confidence=0.9, new=new),
        outliers.residual_limit(pca, reference if new else rows, confidence=0.9),
    ]
    assert [ax.lines[0].get_xdata()[0], ax.lines[1].get_ydata()[0]] == limits
    within, past = dots(ax)
    assert (within <= limits).all() and (past > limits).any(axis=1).all()
    assert len(within) + len(past) == 60
    assert [text.get_text() for text in shown(ax)] == ["7"]


def test_a_series_of_groups_is_matched_by_index():
    frame = pd.DataFrame(X).iloc[10:][::-1]
    groups = pd.Series(["a"] * 20 + ["b"] * 39 + [None])
    pca = PCA(2).fit(frame)
    ax = plots.scores(pca, frame, groups=groups)
    assert_allclose(dots(ax)[0], pca.transform(X[10:20][::-1]))
    assert [t.get_text() for t in ax.get_legend().get_texts()] == [
        "a",
        "b",
        "(missing)",
    ]


def test_numbered_groups_say_what_they_number():
    batch = pd.Series(np.arange(len(X)) % 2 + 1, name="batch")
    ax = plots.scores(PCA(2).fit(X), pd.DataFrame(X), shapes=batch)
    assert key(ax) == ["batch 1", "batch 2"]
    ax = plots.scores(PCA(2).fit(X), X, groups=batch.mask(batch.index == 3))
    assert key(ax) == ["batch 1", "batch 2", "(missing)"]


def test_every_row_of_a_long_table_is_drawn():
    rows = rng.normal(size=(100_000, 2))
    ax = plots.scores(PCA().fit(rows), rows, groups=rows[:, 0] > 0)
    assert sum(map(len, dots(ax))) == 100_000


def test_labels_show_as_typed():
    frame = pd.DataFrame(X[:3, :2], ["$r_$", "_s", "<t>"], ["$a^$", "_b<"])
    ax = plots.biplot(PCA().fit(frame), frame, groups=["$g_$", "_h", "_h"])
    texts = {text.get_text() for text in shown(ax) + ax.get_legend().get_texts()}
    assert {r"\$r_\$", "_s", "<t>", r"\$a^\$", "_b<", r"\$g_\$", "_h"} <= texts


@pytest.mark.parametrize("plot", MAPS)
@pytest.mark.parametrize(("d", "k"), [(2, 2), (24, 1), (24, 2), (150, 2)])
def test_names_stay_apart_and_inside_the_axes(plot, d, k):
    frame = datasets.load_pectin().iloc[:, 2 : 2 + d].rename(index="sample {}".format)
    frame = frame.rename(columns="absorbance measured at the wavenumber {}".format)
    ax = plot(PCA(k, standardize=True).fit(frame), frame)
    ax.figure.set_size_inches(8, 5)
    names = [text for text in shown(ax) if not text.get_in_layout()]
    boxes = [text.get_window_extent() for text in names]
    assert len(boxes) >= min(d, 6)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(ax.bbox.count_contains(box.corners()) == 4 for box in boxes)


@pytest.mark.parametrize("plot", [*MAPS, plots.outlier_map])
@pytest.mark.parametrize("k", [1, 2])
def test_a_table_with_one_real_direction_draws_on_the_given_axes(plot, k):
    flat = np.c_[X[:, 0], np.full(60, 0.1)]
    ax = plt.subplots()[1]
    assert plot(PCA(k, whiten=True).fit(flat), flat, ax=ax) is ax
    ax.figure.canvas.draw()
    assert np.isfinite(ax.axis()).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"components": (0, 1)}, "from 1 to 3"),
        ({"components": (1, 4)}, "from 1 to 3"),
        ({"components": (2, 2)}, "different"),
        ({"components": (1, 2, 3)}, "up to 2"),
        ({"groups": "species"}, "each of the 60 rows"),
        ({"groups": range(60)}, "too many"),
        ({"groups": pd.Series("a", range(1, 61))}, "does not match"),
        ({"scaling": "both"}, "covariance"),
        ({"names": -1}, "count of rows"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        plots.biplot(PCA(3).fit(X), pd.DataFrame(X), **options)


def key(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("other", [decomposition.PCA(2), make_pipeline(PCA(2))])
@pytest.mark.parametrize(
    "plot", [*MAPS, plots.outlier_map, plots.control_chart, plots.scree, plots.loadings]
)
def test_other_estimators_get_a_plain_message(plot, other):
    rows = [] if plot in (plots.scree, plots.loadings) else [X]
    with pytest.raises(TypeError, match="needs a fitted pcabook.PCA"):
        plot(other.fit(X), *rows)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "", " "])
def test_names_take_their_groups_colours_and_a_gap_is_named(gap):
    frame = pd.DataFrame(X[:3], ["p", "q", "r"])
    ax = plots.scores(PCA(2).fit(frame), frame, groups=["b", gap, "a"])
    colours = {text.get_text(): text.get_color() for text in ax.texts}
    assert colours == {"p": plots.FIRST, "q": plots.GUIDE, "r": plots.DATA}
    assert key(ax) == ["a", "b", "(missing)"]


def test_colour_and_shape_follow_different_labels():
    pca, i = PCA(2).fit(X), np.arange(60)
    ax = plots.scores(pca, X, groups=i % 2, shapes=np.where(i < 20, "$x$", "_y"))
    assert key(ax) == ["0", "1", "", r"\$x\$", "_y"]
    assert_allclose(dots(ax)[1], pca.transform(X[20::2]))
    colours = [tuple(c.get_facecolor()[0, :3]) for c in ax.collections[1:]]
    assert colours == [to_rgb(plots.DATA)] * 2 + [to_rgb(plots.FIRST)] * 2
    a, b, c, d = (c.get_paths()[0].vertices.tolist() for c in ax.collections[1:])
    assert a == c != b == d


def test_twenty_groups_have_twenty_colours():
    ax = plots.scores(PCA(2).fit(X), X, groups=np.arange(60) % 20)
    assert len({tuple(c.get_facecolor()[0]) for c in ax.collections[1:]}) == 20


@pytest.mark.parametrize("scale", [range(60), pd.date_range("2024", periods=60)])
def test_a_continuous_colour_is_matched_by_index_and_has_a_key(scale):
    color = pd.Series(scale, name="$t$").mask(np.arange(60) == 5)[::-1]
    ax = plots.scores(PCA(2).fit(X), pd.DataFrame(X), color=color)
    expected = plt.get_cmap("viridis")(np.arange(60) / 59)[:, :3]
    expected[5] = to_rgb(plots.GUIDE)
    assert_allclose(ax.collections[-1].get_facecolor()[:, :3], expected)
    assert ax.figure.axes[1].get_ylabel() == r"\$t\$ (grey: missing)"


def test_an_ellipse_holds_95_percent_of_a_gaussian_group():
    rows = rng.normal(size=(4002, 2)) @ [[3, 1], [0, 1]]
    rows[:2000] = rows[:2000] * [1, -2] + 9
    groups = np.arange(4002) // 2000  # The third group has only two rows.
    ax = plots.scores(PCA().fit(rows), rows, groups=groups, ellipses=True)
    for line, points in zip(ax.lines[2:], dots(ax)[:2], strict=True):
        assert (
            abs(Path(line.get_xydata()).contains_points(points).mean() - 0.95) < 0.015
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"color": ["a"] * 60}, "numbers or dates"),
        ({"color": X[:, 0], "groups": ["a"] * 60}, "in place of groups"),
        ({"color": X}, "4 columns"),
        ({"shapes": np.arange(60) % 11}, "too many"),
        ({"ellipses": True, "components": [1]}, "two components"),
    ],
)
def test_impossible_looks_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        plots.scores(PCA(3).fit(X), X, **options)


@pytest.mark.parametrize("rotate", [False, True])
def test_bars_show_the_loadings_under_the_users_labels(rotate):
    pca = PCA(3).fit(pd.DataFrame(X, columns=["$a^$", "_b", "c", 4]))
    fit = interpret.varimax(pca) if rotate else pca
    table = fit.loadings if rotate else interpret.loadings(pca)
    ax = plots.loadings(fit, components=(3, 1))
    assert [text.get_text() for text in shown(ax)] == list(table.columns[[2, 0]])
    assert_allclose([b.get_width() for b in ax.patches], table.T.values[[2, 0]].ravel())
    assert [t.get_text() for t in ax.get_yticklabels()] == [r"\$a^\$", "_b", "c", "4"]


def test_bars_for_many_variables_keep_the_largest_of_each_component():
    wide = pd.DataFrame(rng.normal(size=(9, 500))).add_prefix("gene ")
    pca = PCA(2).fit(wide)
    ax = plots.loadings(pca)
    names = {text.get_text() for text in ax.get_yticklabels()}
    assert len(names) == 40 and "of 500" in ax.get_xlabel()
    for _, column in interpret.loadings(pca).items():
        assert set(column.abs().nlargest(20).index) <= names


@pytest.mark.parametrize(
    ("columns", "curves", "places"),
    [
        (["0.25", "1", "5", "10"], None, [0.25, 1, 5, 10]),
        (["$m3^$", "y1", "y5", "y10"], True, [0, 1, 2, 3]),
        (pd.date_range("1970-01-02", periods=4), None, [1, 2, 3, 4]),
    ],
)
def test_ordered_columns_are_drawn_as_curves(columns, curves, places):
    pca = PCA(2).fit(pd.DataFrame(X, columns=columns))
    ax = plots.loadings(pca, curves=curves)
    ax.figure.canvas.draw()
    expected = np.c_[places, interpret.loadings(pca)["PC2"]]
    assert_allclose(ax.lines[1].get_xydata(), expected)
    assert plots.loadings(PCA(2).fit(X)).patches  # Mere numbering is no order.


MONTHS = pd.date_range("2020", periods=60, freq="MS")


@pytest.mark.parametrize("index", [MONTHS, MONTHS.astype(str), MONTHS.to_period("M")])
def test_a_control_chart_runs_in_time_with_limits_from_the_reference(index):
    frame = pd.DataFrame(X, index, copy=True)
    frame.iloc[50] += 30 * PCA().fit(X).components_[2]
    pca, reference, new = PCA(2).fit(frame[:20]), frame[20:40], frame[40:]
    top, bottom = plots.control_chart(pca, new[::-1], reference=reference, names=1)
    for ax, distances, limit in [
        (top, outliers.hotelling_t2, outliers.t2_limit(pca, new=True)),
        (bottom, outliers.squared_residuals, outliers.residual_limit(pca, reference)),
    ]:
        run, past, line = (drawn.get_xydata() for drawn in ax.lines)
        assert_allclose(run, np.c_[date2num(MONTHS[40:]), distances(pca, new)])
        assert_allclose(line[:, 1], limit)
        assert_allclose(past[::-1], run[run[:, 1] > limit])
    assert [text.get_text()[:7] for text in shown(bottom)] == ["2024-03"]
    assert "2024" in [text.get_text() for text in bottom.get_xticklabels()]


def test_only_the_fitted_rows_may_set_their_own_control_limits():
    frame = pd.DataFrame(X).rename(index="$lot_{}^$".format)
    pca, panels = PCA(2).fit(frame[:30]), plt.subplots(2)[1]
    assert plots.control_chart(pca, frame[:30], ax=panels) is panels
    panels[0].figure.canvas.draw()
    with pytest.raises(ValueError, match="Pass reference="):
        plots.control_chart(pca, frame[30:])


def test_in_a_crowd_no_name_hides_a_named_row():
    rows = np.random.default_rng(1).normal(size=(20_000, 4))
    frame = pd.DataFrame(rows, pd.date_range("2020", periods=len(rows), freq="h"))
    ax = plots.outlier_map(PCA(2).fit(frame), frame)
    names = shown(ax)
    named = ax.transData.transform([text.xy for text in names])
    assert len(names) == 8
    assert not any(text.get_window_extent().count_contains(named) for text in names)
