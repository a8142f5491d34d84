"""The bootstrap: how far variances and axes would move in another sample of rows."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from scipy.special import stdtrit
from tqdm import trange

from pcabook._checks import as_table, require_level
from pcabook._estimator import PCA, column_labels, score
from pcabook.selection._inputs import require_count

SPARE = 10  # A refitted axis may have slipped this many places down the order.


@dataclass(frozen=True)
class Bootstrap:
    """Estimates with their intervals, labelled PC1, PC2 and so on.

    ``variances`` has a row for each component, and columns low, estimate and high.
    ``axes["PC1"]`` has the same columns, and a row for each column of X. ``angles``
    gives the degrees within which a fraction ``level`` of the resampled axes stay.
    """

    variances: pd.DataFrame
    axes: pd.DataFrame
    angles: pd.Series


def bootstrap(
    X: ArrayLike,
    n_components: float = 2,
    *,
    standardize: bool = False,
    seed: int = 0,
    resamples: int = 200,
    level: float = 0.95,
) -> Bootstrap:
    """Give intervals for the variances and axes, by resampling rows (chapter 10).

    Each refit's axes are matched to the original ones, in order and in sign. Variance
    intervals are symmetric in the logarithm, and corrected for bias.

    Rows must be independent. The intervals hold one at a time, and run a little
    narrow for heavy tails. An angle above about 30 degrees means that the axis is
    nearly tied with another or lost in noise: its intervals are then far too narrow.
    """
    require_count("resamples", resamples, 20)
    require_level("level", level)
    pca = PCA(n_components, standardize=standardize).fit(X)
    U, variances = pca.components_, pca.explained_variance_
    table, original = np.ascontiguousarray(as_table(X).values), U
    if not standardize:  # The scores are the same rows, turned, in at most n columns.
        whole = PCA().fit(X)
        table, original = score(whole, X).values, U @ whole.components_.T
    n, rng = len(table), np.random.default_rng(seed)
    refit = PCA(min(len(U) + SPARE, *table.shape), standardize=standardize)
    draws, axes = np.zeros((resamples, len(U))), np.zeros((resamples, *original.shape))
    for i in trange(resamples, desc="Resampling", delay=3):
        with suppress(ValueError):  # One row, drawn n times, has no axes.
            refit.fit(table.take(rng.integers(n, size=n), axis=0))
            cosines = original @ refit.components_.T
            if n < pca.n_features_in_:  # An empty axis is then arbitrary, and no match.
                cosines *= refit.explained_variance_ > 0
            ours, theirs = linear_sum_assignment(cosines**2, maximize=True)
            signs = np.copysign(1, cosines[ours, theirs])
            axes[i] = signs[:, None] * refit.components_[theirs]
            draws[i] = refit.explained_variance_[theirs]
    axes = axes if standardize else np.tensordot(axes, whole.components_, 1)
    if not (variances * np.median(draws > 0, axis=0)).all():
        raise ValueError(
            f"Most resamples of X have no variance along one of its first {len(U)} "
            "axes. Lower n_components, or supply more distinct rows."
        )

    reach = stdtrit(n - 1, (1 + level) / 2) * np.sqrt(n / (n - 1))  # Student's t
    ratios = draws / variances
    bias = ratios.mean(axis=0)
    factor = np.exp(reach * ratios.std(axis=0) / bias)
    low, high = np.minimum(1 / factor / bias, 1), np.maximum(factor / bias, 1)
    margin = reach * np.sqrt(((axes - U) ** 2).mean(axis=0))
    entries = np.stack([U - margin, U, U + margin], axis=1).clip(-1, 1)
    turns = np.degrees(np.arccos((axes * U).sum(axis=2).clip(0, 1)))

    names, ends = pca.get_feature_names_out(), ["low", "estimate", "high"]
    columns = pd.MultiIndex.from_product([names, ends])
    return Bootstrap(
        pd.DataFrame(np.c_[variances * low, variances, variances * high], names, ends),
        pd.DataFrame(np.vstack(list(entries)).T, column_labels(pca), columns),
        pd.Series(np.quantile(turns, level, axis=0), names, name="degrees"),
    )
