"""The bootstrap: how far variances and axes would move in another sample of rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import eigh
from scipy.optimize import linear_sum_assignment
from scipy.special import stdtrit
from tqdm import trange

from pcabook._checks import require_level
from pcabook._estimator import PCA, column_labels
from pcabook._numerics import ZERO, Floats
from pcabook.selection._inputs import FAINT, centred_table, gram, require_count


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
    table = np.ascontiguousarray(centred_table(X, standardize))  # Quick to draw from.
    (n, d), rng, basis = table.shape, np.random.default_rng(seed), None
    if d > n and not standardize:  # Every resample lies in the span of the n axes.
        basis = PCA().fit(X).components_
    table, original = (table, U) if basis is None else (table @ basis.T, U @ basis.T)
    draws, axes = np.zeros((resamples, len(U))), np.zeros((resamples, *original.shape))
    for i in trange(resamples, desc="Resampling", delay=3):
        spectrum, found = _refit(table, rng, len(U), standardize)
        cosines = original @ found.T
        ours, theirs = linear_sum_assignment(cosines**2, maximize=True)
        signs = np.copysign(1, cosines[ours, theirs])
        draws[i, ours], axes[i, ours] = spectrum[theirs], signs[:, None] * found[theirs]
    axes = axes if basis is None else np.tensordot(axes, basis, 1)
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


def _refit(
    table: Floats, rng: np.random.Generator, k: int, standardize: bool
) -> tuple[Floats, Floats]:
    """The first k variances and axes of one resample, and ten more to match among."""
    n = len(table)
    counts = np.bincount(drawn := rng.integers(n, size=n))
    rows = np.flatnonzero(counts)  # A row drawn twice is taken once, with weight 2.
    sample = table.take(rows, axis=0)
    sample -= counts[rows] @ sample / n
    sample *= np.sqrt(counts[rows, None] / (n - 1))
    if standardize:
        spread = np.sqrt(np.einsum("ij,ij->j", sample, sample))
        sample /= np.where(spread > ZERO, spread, np.inf)
    size = min(sample.shape)
    top = [max(size - k - 10, 0), size - 1]
    values, vectors = eigh(gram(sample), subset_by_index=top)
    values, axes = values[::-1], vectors.T[::-1]
    if k < len(rows) and values[k - 1] > FAINT * values[0] > 0:
        if len(sample) == size:  # These are patterns of rows. Turn them into axes.
            values = values[values > ZERO * values[0]]
            axes = axes[: len(values)] @ sample / np.sqrt(values[:, None])
        return values, axes
    if (table[rows] == table[rows[0]]).all():
        return values[:0], table[:0]
    refit = PCA(standardize=standardize).fit(table[drawn])
    return refit.explained_variance_, refit.components_
