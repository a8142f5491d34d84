"""The choosers find planted ranks, and the intervals cover what they claim to."""

import itertools
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linear_sum_assignment
from scipy.special import stdtrit
from sklearn.datasets import load_breast_cancer

from pcabook import PCA, datasets
from pcabook.selection import bootstrap, cross_validate, parallel_analysis

deflated = partial(parallel_analysis, deflate=True)
CHOOSERS = [parallel_analysis, deflated, cross_validate]
TOOLS = [*CHOOSERS, bootstrap]


def planted(n, d, spreads, seed=0, noise=1):
    rng = np.random.default_rng(seed)
    axes = np.linalg.qr(rng.normal(size=(d, d))).Q[: len(spreads)]
    signal = rng.normal(size=(n, len(spreads))) * spreads @ axes
    return signal + noise * rng.normal(size=(n, d)) + rng.uniform(10, 50, d)


def choices(chooser, tables, **options):
    if chooser is not cross_validate:
        options["shuffles"] = 19
    return np.array([chooser(X, **options).n_components for X in tables])


@pytest.mark.parametrize("chooser", [deflated, cross_validate])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "n, d, spreads, noise",
    [
        (200, 12, [6, 4, 3], 1),
        (200, 20, [100, 15, 5], 1),
        (25, 80, [20, 12, 8], 1),
        (500, 12, [10, 7, 5], np.geomspace(0.5, 2, 12)),
        (50, 8, [5, 1, 0.01], 0),
    ],
    ids=["tall", "unequal strengths", "wide", "unequal noise", "exact"],
)
def test_a_planted_rank_is_recovered(chooser, standardize, n, d, spreads, noise):
    tables = [planted(n, d, spreads, seed, noise) for seed in range(16)]
    assert (choices(chooser, tables, standardize=standardize) == 3).sum() >= 12


@pytest.mark.parametrize("chooser", CHOOSERS)
def test_a_rank_beyond_the_first_ten_is_recovered(chooser):
    assert choices(chooser, [planted(300, 40, [10] * 13)]) == 13


@pytest.mark.parametrize("chooser", CHOOSERS)
@pytest.mark.parametrize("n, d", [(60, 5), (15, 30), (40, 2)])
def test_noise_in_any_units_has_no_components(chooser, n, d):
    tables = [planted(n, d, [], seed) * np.geomspace(1, 30, d) for seed in range(20)]
    assert (choices(chooser, tables) == 0).sum() >= 16


def test_the_level_sets_how_often_noise_passes():
    tables = [planted(20, 3, [], seed) for seed in range(100)]
    assert 0.2 < (choices(parallel_analysis, tables, level=0.7) > 0).mean() < 0.4


def test_horns_test_keeps_what_it_is_known_to_keep():
    wine = datasets.load_wine().drop(columns="cultivar")
    cancer = load_breast_cancer().data
    assert parallel_analysis(wine, standardize=True).n_components == 3
    assert parallel_analysis(cancer, standardize=True).n_components == 5


@pytest.mark.parametrize("n, d", [(60, 6), (8, 12)])
@pytest.mark.parametrize("smallest", [1, 1e-14])
def test_horns_bars_are_those_of_a_plain_loop_in_any_units(n, d, smallest):
    X, rng = planted(n, d, [4]) * np.geomspace(smallest, 1, d), np.random.default_rng(0)
    tables = [rng.permuted(X - X.mean(axis=0), axis=0)[:, ::-1] for _ in range(400)]
    bars = np.quantile(np.linalg.svdvals(tables) ** 2 / (n - 1), 0.95, axis=0)
    found = parallel_analysis(X, shuffles=399).thresholds
    assert_allclose(found[:5], bars[:5], rtol=0.1)


@pytest.mark.parametrize("deflate", [False, True])
@pytest.mark.parametrize("kind", ["plain", "wide", "ranks", "yes or no", "gaps"])
def test_the_order_of_rows_and_columns_makes_no_difference(kind, deflate):
    X, rng = planted(40, 8, [5, 3]), np.random.default_rng(1)
    X = {
        "plain": X,
        "wide": planted(8, 30, [9]),
        "ranks": X.argsort(axis=0).argsort(axis=0),
        "yes or no": np.median(X, axis=0) < X,
        "gaps": np.where(rng.random(X.shape) < 0.1, np.nan, X.round()),
    }[kind]
    mixed = rng.permutation(rng.permutation(X), axis=1)
    one, other = (
        parallel_analysis(T, deflate=deflate, shuffles=19) for T in (X, mixed)
    )
    assert_array_equal(one.thresholds, other.thresholds)
    assert_array_equal(one.variances, other.variances)


def test_order_makes_no_difference_to_balanced_answers_with_gaps():
    for rng in map(np.random.default_rng, range(10)):
        X = rng.normal(size=(20, 10)).argsort(axis=0) < 10
        for table in X, np.r_[X, rng.choice([0, np.nan], (2, 10))]:
            mixed = rng.permutation(rng.permutation(table), axis=1)
            one, other = (deflated(T, shuffles=19).thresholds for T in (table, mixed))
            assert_array_equal(one, other)


@pytest.mark.parametrize("d", [10, 60])
@pytest.mark.parametrize("kind", ["block", "low scorers", "two forms"])
def test_gaps_make_no_component(kind, d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 1)) + 0.5 * rng.normal(size=(300, d)) + 7
    X = X[X[:, -1].argsort()] if kind == "low scorers" else X
    X[:150, : d * 4 // 10] = np.nan
    if kind == "two forms":
        X[150:, -d * 4 // 10 :] = np.nan
    assert choices(parallel_analysis, [X], standardize=True) == 1


@pytest.mark.parametrize("chooser", [parallel_analysis, deflated])
def test_real_components_are_found_through_gaps(chooser):
    X = planted(200, 20, [6, 6, 6])
    X[np.random.default_rng(0).random(X.shape) < 0.15] = np.nan
    X[3] = X[:, 5] = np.nan
    assert choices(chooser, [X]) == 3
    with pytest.raises(ValueError, match="no variance"):
        chooser(X * np.nan)


TIES = {
    "total": lambda X: np.c_[X.sum(axis=1), X],
    "mean": lambda X: np.c_[X, X.mean(axis=1)],
    "other units": lambda X: np.c_[X, 1.8 * X[:, 0] + 32],
    "complements": lambda X: np.c_[X, 100 - X],
    "shares": lambda X: X / X.sum(axis=1, keepdims=True),
    "rounded shares": lambda X: (X / X.sum(axis=1, keepdims=True)).round(4),
    "rounded total": lambda X: np.c_[X, X.sum(axis=1)].round(1),
    "subtotals": lambda X: np.c_[X, X[:, :4].sum(axis=1), X[:, 4:].sum(axis=1)],
    "difference": lambda X: np.c_[X, X[:, 0] - X[:, 1]],
}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "n, d, tie",
    [(200, 10, tie) for tie in TIES] + [(25, 40, tie) for tie in list(TIES)[:5]],
)
def test_a_tie_among_columns_does_not_fool_cross_validation(n, d, tie, standardize):
    X = TIES[tie](planted(n, d, [12, 8]))
    assert cross_validate(X, standardize=standardize).n_components == 2


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("n, d, smallest", [(50, 5, 1), (12, 30, 1), (50, 3, 1e-14)])
def test_the_bootstrap_agrees_with_a_plain_loop(n, d, smallest, standardize):
    X = planted(n, d, [20, 8]) * np.geomspace(1, smallest, d)
    rng, pca = np.random.default_rng(0), PCA(2, standardize=standardize).fit(X)
    turns, ratios = [], []
    for _ in range(20):
        refit = PCA(standardize=standardize).fit(X[rng.integers(n, size=n)])
        cosines = abs(pca.components_ @ refit.components_.T)
        match = linear_sum_assignment(cosines**2, maximize=True)
        turns.append(np.degrees(np.arccos(cosines[match].clip(0, 1))))
        ratios.append(refit.explained_variance_[match[1]] / pca.explained_variance_)
    found = bootstrap(X, standardize=standardize, resamples=20)
    assert_allclose(found.angles, np.quantile(turns, 0.95, axis=0), atol=1e-4)
    reach = stdtrit(n - 1, 0.975) * np.sqrt(n / (n - 1))
    width = 2 * reach * np.std(ratios, axis=0) / np.mean(ratios, axis=0)
    assert_allclose(np.log(found.variances["high"] / found.variances["low"]), width)


def test_an_axis_of_wide_noise_is_not_matched_to_an_empty_direction():
    assert bootstrap(planted(6, 200, [30])).angles["PC2"] > 65


def test_a_huge_column_of_a_wide_table_hides_no_later_axis_from_the_bootstrap():
    X = planted(10, 20, [])
    large, huge = (bootstrap(np.c_[X[:, 0] * size, X[:, 1:]]) for size in (1e4, 1e13))
    assert_allclose(huge.variances.loc["PC2"], large.variances.loc["PC2"], rtol=1e-3)


def test_later_thresholds_are_those_of_the_noise_that_is_left():
    # Taking out three strong components leaves noise with three fewer rows and columns.
    tops = [PCA(1).fit(planted(17, 37, [], seed)) for seed in range(200)]
    expected = np.quantile([top.explained_variance_ratio_[0] for top in tops], 0.95)
    X = planted(20, 40, [300, 100, 30])
    left = PCA().fit(X).explained_variance_[3:].sum()
    assert deflated(X).thresholds[3] / left == pytest.approx(expected, rel=0.1)


def test_each_entry_is_predicted_by_least_squares_without_seeing_it():
    X, misses = planted(9, 4, [5, 3]), np.zeros((4, 9, 4))
    for k, i, j in np.ndindex(misses.shape):
        train, others = np.delete(X, i, axis=0), np.arange(4) != j
        U, row = np.linalg.eigh(np.cov(train.T))[1][:, 4 - k :], X[i] - train.mean(0)
        misses[k, i, j] = row[j] - U[j] @ np.linalg.lstsq(U[others], row[others])[0]
    assert_allclose(cross_validate(X).errors, (misses**2).mean(axis=(1, 2)))


@pytest.mark.parametrize("chooser", CHOOSERS)
def test_tiny_tables_get_an_answer(chooser):
    x = np.arange(30.0)
    assert chooser(np.c_[x, x + np.cos(x)]).n_components == 1
    assert chooser(planted(5, 8, [40])).n_components == 1
    assert chooser(np.c_[x]).n_components == 0
    assert chooser([[1, 2, 3], [4, 0, 5]]).n_components == 0
    assert chooser([[0, 0], [0, 0], [0, 0], [1, 0]]).n_components == 0
    corners = list(itertools.product([0, 1], [0, 2], [0, 3]))
    assert chooser(corners).n_components == 0


def curve(tool, X, **options):
    result = tool(X, **options)
    if tool is bootstrap:
        return result.variances.to_numpy()
    return result.errors if tool is cross_validate else result.thresholds


@pytest.mark.parametrize("tool", TOOLS)
def test_origin_units_and_constant_columns_do_not_matter(tool):
    X = planted(40, 6, [8, 4])
    expected = curve(tool, X, standardize=True)
    other = np.c_[np.full(40, 0.1), (X + 1e6) * np.geomspace(1e-6, 1e6, 6)]
    assert_allclose(curve(tool, other, standardize=True), expected, rtol=1e-6)
    assert_allclose(curve(tool, X * 1e200, standardize=True), expected, rtol=1e-6)
    assert_allclose(curve(tool, X * 1e100), curve(tool, X) * 1e200, rtol=1e-6)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_run_is_repeatable_silent_and_leaves_its_input_alone(tool, capsys):
    X = planted(30, 4, [5, 3])
    X.flags.writeable = False
    assert_array_equal(curve(tool, X), curve(tool, X))
    assert_allclose(curve(tool, X), curve(tool, pd.DataFrame(X)), rtol=1e-9)
    assert (curve(tool, X) != curve(tool, X, seed=1)).any()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    "X, message",
    [
        (pd.DataFrame({"a": [1, 2, 3], "b": [1, np.inf, 2]}), "inf.*column 'b'"),
        (pd.DataFrame({"a": [1, 2], "b": ["1,5", "2"]}), "decimal"),
        (np.ones((4, 2)), "no variance"),
        ([[1, 2]], "one row"),
    ],
)
def test_bad_tables_are_refused_as_pca_refuses_them(tool, X, message):
    with pytest.raises((ValueError, TypeError), match=message):
        tool(X)


@pytest.mark.parametrize(
    "tool, name, value",
    [
        (parallel_analysis, "shuffles", 10),
        (parallel_analysis, "level", 95),
        (cross_validate, "folds", 1),
        (bootstrap, "resamples", 100.5),
        (bootstrap, "level", 1),
        (bootstrap, "n_components", 9),
    ],
)
def test_impossible_options_are_refused_by_name(tool, name, value):
    with pytest.raises(ValueError, match=name):
        tool(planted(10, 3, [4]), **{name: value})


@pytest.mark.parametrize("X", [planted(30, 9, [5, 3], noise=0), planted(8, 9, [])])
def test_the_bootstrap_refuses_axes_that_resamples_do_not_have(X):
    with pytest.raises(ValueError, match="Lower n_components"):
        bootstrap(X, 7)


def test_intervals_cover_the_truth_about_as_often_as_they_claim():
    axes = np.linalg.qr(np.random.default_rng(1).normal(size=(4, 4))).Q
    spreads, hits = np.array([6, 3, 1, 1]), []
    for seed in range(60):
        X = np.random.default_rng(seed).normal(size=(60, 4)) * spreads @ axes + 20
        found = bootstrap(X, 2, resamples=25, level=0.8, seed=seed)
        for j, name in enumerate(["PC1", "PC2"]):
            low, axis, high = found.axes[name].to_numpy().T
            truth = axes[j] * np.sign(axes[j] @ axis)
            least, _, most = found.variances.loc[name]
            turn = np.degrees(np.arccos(truth @ axis))
            inside = (low < truth) & (truth < high)
            hits.append(
                [
                    least < spreads[j] ** 2 < most,
                    inside.mean(),
                    turn < found.angles[name],
                ]
            )
    assert_allclose(np.mean(hits, axis=0), 0.8, atol=0.1)


def test_the_bootstrap_keeps_labels_and_reports_the_fit():
    X = pd.DataFrame(planted(50, 3, [9, 4]), columns=["$a", 7, "=b"])
    found, pca = bootstrap(X, standardize=True), PCA(2, standardize=True).fit(X)
    assert list(found.axes.index) == ["$a", 7, "=b"]
    assert_allclose(found.variances["estimate"], pca.explained_variance_)
    assert_allclose(found.axes["PC2"]["estimate"], pca.components_[1])


def test_a_flipped_sign_is_not_mistaken_for_uncertainty():
    # The entries tie in size, so the sign rule flips about half of the refits.
    z, w = np.random.default_rng(0).normal(size=(2, 200))
    axis = bootstrap(np.c_[5 * z + w, w - 5 * z], 1).axes["PC1"]
    assert (axis["high"] - axis["low"]).max() < 0.1


def test_tied_axes_swing_widely_but_a_swap_is_not_counted():
    X = np.tile([[3, 0], [-3, 0], [0, 3], [0, -3]], (25, 1)) + 10
    X = X + np.random.default_rng(0).normal(size=X.shape) * 2
    assert bootstrap(X).angles.between(30, 45).all()
