import itertools
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pcabook import PCA
from pcabook.outliers import (
    contributions,
    hotelling_t2,
    residual_limit,
    squared_residuals,
    t2_limit,
)

HALD = json.loads((Path(__file__).parent / "published/matlab_hald.json").read_text())


@pytest.fixture(params=list(itertools.product([False, True], [False, True], [0, 1, 2])))
def options(request):
    return dict(zip(["standardize", "whiten", "ddof"], request.param))


def cloud(n, d, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + 10 * np.arange(d)


def flagged(pca, X):
    far = hotelling_t2(pca, X) > t2_limit(pca)
    return far, squared_residuals(pca, X) > residual_limit(pca, X)


@pytest.mark.parametrize(
    "k, key", [(4, "tsquared_first10"), (2, "tsquared_2pc_first10")]
)
def test_t2_is_what_matlab_prints(k, key):
    X = HALD["data"]["inline"]
    found = hotelling_t2(PCA(k).fit(X), X)[:10]
    assert [f"{value:.4f}" for value in found] == HALD["printed"][key]


def test_both_distances_follow_from_the_eigenvectors(options):
    X, new = np.split(cloud(40, 5), [30])
    scale = X.std(axis=0, ddof=options["ddof"]) if options["standardize"] else 1
    values, vectors = np.linalg.eigh(np.cov((X / scale).T, ddof=options["ddof"]))
    squares = ((new - X.mean(axis=0)) / scale @ vectors) ** 2
    pca = PCA(2, **options).fit(X)
    assert np.allclose(hotelling_t2(pca, new), (squares / values)[:, 3:].sum(axis=1))
    assert np.allclose(squared_residuals(pca, new), squares[:, :3].sum(axis=1))


def test_whitening_and_the_divisor_do_not_change_which_rows_are_flagged(options):
    X = cloud(300, 5)
    plain, pca = PCA(2, standardize=options["standardize"]), PCA(2, **options)
    assert np.array_equal(flagged(pca.fit(X), X), flagged(plain.fit(X), X))
    assert np.allclose(
        hotelling_t2(pca, X) / t2_limit(pca, new=True),
        hotelling_t2(plain, X) / t2_limit(plain, new=True),
    )


@pytest.mark.parametrize("k", [3, 4, 5])
def test_axes_without_variance_count_for_nothing(options, k):
    core = cloud(30, 3)
    X = np.c_[core, core[:, 0] + core[:, 1], np.full(30, 0.1)]
    pca, full = PCA(k, **options).fit(X), PCA(**options).fit(core)
    assert np.allclose(hotelling_t2(pca, X), hotelling_t2(full, core))
    assert t2_limit(pca) == t2_limit(full)
    assert not squared_residuals(pca, X).any() and residual_limit(pca, X) == 0
    moved = X[:1] + [0, 0, 0, 0, 2]
    assert squared_residuals(pca, moved)[0] == pytest.approx(4)


@pytest.mark.parametrize("n, d", [(5, 12), (6, 5), (2, 3)])
def test_rounding_flags_no_row_when_every_row_is_fitted_exactly(options, n, d):
    X = cloud(n, d) + 1e6
    pca = PCA(**options | {"ddof": min(options["ddof"], n - 1)}).fit(X)
    assert not np.any(flagged(pca, X))
    assert np.allclose(hotelling_t2(pca, X), t2_limit(pca))


def test_rounding_on_very_weak_axes_flags_no_row_either():
    rng = np.random.default_rng(1)
    for _ in range(10):
        X = rng.normal(size=(6, 3)) @ rng.normal(size=(3, 14))
        X += 1e-8 * rng.normal(size=X.shape)
        assert not np.any(flagged(PCA().fit(X), X))


def test_with_every_axis_kept_even_a_remote_row_has_no_residual(options):
    X = cloud(20, 4)
    assert not squared_residuals(PCA(**options).fit(X), 1e9 * X).any()


def test_a_small_but_real_residual_is_kept():
    x, y = np.tile([[2.0, 2], [-2, -2], [1, -1], [-1, 1]], (5, 1)).T
    X = np.c_[x, x + 1e-9 * y]
    pca = PCA(1).fit(X)
    lost = PCA().fit(X).singular_values_[1] ** 2
    assert squared_residuals(pca, X).sum() / lost == pytest.approx(1, rel=1e-4)


def test_six_rows_need_different_limits_for_fitted_and_new_rows():
    fitted, new = [], []
    for X in np.random.default_rng(1).normal(size=(1500, 26, 2)) @ [[2, 1], [0, 1]]:
        pca = PCA().fit(X[:6])
        t2 = hotelling_t2(pca, X).to_numpy()
        fitted.append(t2[:6] > t2_limit(pca))
        new.append(t2[6:] > t2_limit(pca, new=True))
    assert t2_limit(pca) == pytest.approx(25 / 6 * (1 - 0.05 ** (2 / 3)))
    assert t2_limit(pca, new=True) == pytest.approx(35 / 6 * (0.05**-0.5 - 1))
    assert np.mean(fitted) == pytest.approx(0.05, abs=0.008)
    assert np.mean(new) == pytest.approx(0.05, abs=0.008)


@pytest.mark.parametrize("confidence", [0.95, 0.99])
@pytest.mark.parametrize("n, d", [(500, 3), (100, 12), (40, 150)])
def test_the_limits_have_about_their_stated_coverage(n, d, confidence):
    rng = np.random.default_rng(2)
    axes = np.linalg.qr(rng.normal(size=(d, 2)))[0].T * [[30], [20]]
    far, off = [], []
    for _ in range(12_000 // n):
        noise = rng.normal(size=(n, d)) * np.linspace(0.3, 1, d)
        X = rng.normal(size=(n, 2)) @ axes + noise + 50
        pca = PCA(2).fit(X)
        far.append(hotelling_t2(pca, X) > t2_limit(pca, confidence=confidence))
        limit = residual_limit(pca, X, confidence=confidence)
        off.append(squared_residuals(pca, X) > limit)
    assert np.mean(far) == pytest.approx(1 - confidence, rel=0.25)
    assert np.mean(off) == pytest.approx(1 - confidence, rel=0.25)


@pytest.mark.parametrize("confidence", [0.95, 0.99])
@pytest.mark.parametrize("n", [15, 2000])
@pytest.mark.parametrize(
    "dropped", [[1], [30] + [1] * 8, [1] * 40, 0.5 ** np.arange(9)]
)
def test_the_residual_limit_holds_whatever_was_dropped(dropped, n, confidence):
    rng, fitted, new = np.random.default_rng(0), [], []
    spreads = np.sqrt([300, 150, *dropped])
    for _ in range(60 if n < 100 else 5):
        X, unseen, later = np.split(
            rng.normal(size=(2 * n + 1000, len(spreads))) * spreads + 9, [n, 2 * n]
        )
        pca = PCA(2).fit(X)
        limit = residual_limit(pca, unseen, confidence=confidence)
        new.append(squared_residuals(pca, later) > limit)
        # Any turn of the fitted rows about their mean is as likely as the table itself.
        residuals = X - pca.inverse_transform(pca.transform(X))
        turns = rng.normal(size=(2000, n))
        turns -= turns.mean(axis=1, keepdims=True)
        turns *= np.sqrt((1 - 1 / n) / (turns**2).sum(axis=1, keepdims=True))
        limit = residual_limit(pca, X, confidence=confidence)
        fitted.append(((turns @ residuals) ** 2).sum(axis=1) > limit)
    assert np.mean(fitted) == pytest.approx(1 - confidence, rel=0.25)
    assert np.mean(new) == pytest.approx(1 - confidence, rel=0.25 if n > 100 else 0.7)


@pytest.mark.parametrize("n", [3, 4, 5])
@pytest.mark.parametrize("confidence", [1e-9, 0.5, 0.95, 1 - 1e-12])
def test_tiny_tables_and_extreme_levels_get_a_limit(n, confidence):
    X = cloud(n, 3)
    pca = PCA(1).fit(X)
    for rows in X, cloud(2, 3, seed=1):
        assert 0 <= residual_limit(pca, rows, confidence=confidence) < np.inf


def test_a_contribution_is_the_most_that_one_correction_can_gain(options):
    X = cloud(30, 5)
    pca, row = PCA(2, **options).fit(X), X[0] + 3
    for j, step in enumerate(np.eye(5)):
        down, here, up = squared_residuals(pca, [row - step, row, row + step])
        gain = (up - down) ** 2 / (8 * (up + down - 2 * here))  # a parabola's dip
        assert contributions(pca, [row]).iloc[0, j] == pytest.approx(gain)


def test_the_faulty_column_contributes_most_though_its_residual_is_not_largest():
    X = pd.DataFrame(np.outer(range(5), [4, 1, 1]), list("vwxyz"), list("abc"))
    found = contributions(PCA(1).fit(X), X.assign(a=X["a"] + 9)[["c", "a", "b"]])
    assert found.idxmax(axis=1).to_dict() == dict.fromkeys("vwxyz", "a")
    assert np.allclose(found["a"], 9)
    assert not contributions(PCA().fit(cloud(9, 3)), cloud(9, 3, 1)).to_numpy().any()


def test_one_gross_residual_does_not_get_the_other_rows_flagged():
    X = np.random.default_rng(3).normal(size=(1000, 4)) * [1000, 1, 1, 1]
    X[7, 3] = 5000
    assert list(np.flatnonzero(flagged(PCA(1).fit(X), X)[1])) == [7]


def test_rows_keep_their_labels_and_columns_are_matched_by_theirs():
    X = pd.DataFrame(cloud(6, 3), index=list("aabcde"), columns=["x", "y", "z"])
    before, pca = X.copy(), PCA(1).fit(X)
    for distance in hotelling_t2, squared_residuals:
        found = distance(pca, X[["z", "x", "y"]])
        assert list(found.index) == list("aabcde")
        assert np.allclose(found, distance(pca, X.to_numpy()))
    assert X.equals(before)


def test_bad_input_is_refused_as_pca_refuses_it():
    X = pd.DataFrame(cloud(6, 3), columns=["x", "y", "z"])
    pca = PCA(1).fit(X)
    for tool in contributions, hotelling_t2, squared_residuals, residual_limit:
        with pytest.raises(ValueError, match="missing.*'y'"):
            tool(pca, X.assign(y=np.nan))
        with pytest.raises(ValueError, match="not fitted"):
            tool(PCA(), X)
    with pytest.raises(ValueError, match="not fitted"):
        t2_limit(PCA())
    with pytest.raises(ValueError, match="one row"):
        residual_limit(pca, X[:1])


@pytest.mark.parametrize("confidence", [95, 0, 1, np.nan, "0.95", None])
def test_a_confidence_must_be_a_fraction(confidence):
    X = cloud(6, 3)
    with pytest.raises(ValueError, match="between 0 and 1"):
        t2_limit(PCA(1).fit(X), confidence=confidence)
    with pytest.raises(ValueError, match="between 0 and 1"):
        residual_limit(PCA(1).fit(X), X, confidence=confidence)


@pytest.mark.parametrize("n", [40, 7])
def test_growth_rates_keep_their_distances_beside_dollars(n):
    plain = cloud(n, 4)
    X = plain * [1e-2, 1e13, 1e-2, 1e-2]
    full = PCA().fit(X)
    assert np.allclose(hotelling_t2(full, X), hotelling_t2(PCA().fit(plain), plain))
    assert not squared_residuals(full, X).any()

    # The first axis is the dollars, and leaves what a regression on them leaves.
    known, rates = np.c_[np.ones(n), plain[:, 1]], X[:, [0, 2, 3]]
    left = rates - known @ np.linalg.lstsq(known, rates)[0]
    pca, small = PCA(2).fit(X), PCA(1).fit(left)
    assert np.allclose(squared_residuals(pca, X) / squared_residuals(small, left), 1)
    assert residual_limit(pca, X) == pytest.approx(residual_limit(small, left))
    found = contributions(pca, X)
    assert np.allclose(found[[0, 2, 3]] / contributions(small, left).to_numpy(), 1)
    assert (found[1] <= squared_residuals(pca, X) * (1 + 1e-9)).all()


@pytest.mark.parametrize("n, d", [(30, 5), (5, 12)])
def test_rounding_in_large_columns_is_no_residual(n, d):
    X = cloud(n, d) * np.geomspace(1e-3, 1e12, d)
    X = np.c_[X, 3 * X[:, -1]]
    assert not squared_residuals(PCA().fit(X), X).any()
