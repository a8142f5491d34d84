"""Stand-in rows for a covariance matrix, when those that made it are not at hand."""

import numpy as np

from pcabook._checks import Table, require_finite
from pcabook._numerics import ZERO
from pcabook._numerics.squaring import correlations

SLACK = 1e-6  # Storing a covariance matrix as float32 can spoil it by this much.


def rows_with_covariance(table: Table, divisor: int) -> Table:
    """A small centred table A with A'A = divisor * S. It has the PCA of the rows."""
    require_finite(table)
    S, labels = np.asarray(table.values, dtype=float), table.columns
    if S.shape[0] != S.shape[1]:
        raise ValueError(f"S must be square, not {S.shape}. For observations call fit.")
    if table.index is not None and set(table.index) == set(labels or []):
        S, table = S[table.index.get_indexer_for(labels)], Table(S, labels, labels)
    deviations = np.sqrt(S.diagonal().clip(0))
    bound = np.outer(deviations, deviations)
    for wrong, reason in [
        (np.diag(S.diagonal() < 0), "has a negative variance"),
        (abs(S - S.T) > SLACK * bound, "is not symmetric"),
        (abs(S) > (1 + SLACK) * bound, "implies a correlation beyond 1"),
    ]:
        if wrong.any():
            raise ValueError(
                f"S is not a covariance matrix: it {reason} in "
                f"{table.where(*np.argwhere(wrong)[0].tolist())}. Correct that entry, "
                "and fill in both triangles."
            )
    values, axes, _ = correlations((S + S.T) / 2, S)
    if values[-1] < -SLACK * values[0]:
        raise ValueError(
            "S is not a covariance matrix: some combination of its columns would have "
            f"a negative variance ({values[-1]:.2g}, as a correlation). Compute every "
            "entry from the same rows, and keep more digits."
        )
    # A square has only half the digits, and a negative value shows how noisy it is.
    values[values <= max(ZERO * values[0], -2 * values[-1])] = 0
    half = np.sqrt(divisor / 2 * values[:, None]) * axes * deviations
    return Table(np.vstack([half, -half]), labels)
