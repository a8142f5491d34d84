"""The checks and preparation that the resampling tools share."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from pcabook._estimator import PCA, centre
from pcabook._numerics import Floats


def centred_table(X: ArrayLike, standardize: bool) -> Floats:
    """X as `PCA` checks, centres and scales it, with zeros in its constant columns."""
    pca = PCA(1, standardize=True).fit(X)
    table = centre(pca, X).values
    varies = np.isclose(table.std(axis=0, ddof=1), 1)
    return np.where(varies, table if standardize else table * pca.scale_, 0)


def require_count(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least}, not {value!r}.")
