"""The `PCA` estimator: options, checks and fitted attributes. Chapter 7 builds it."""

import warnings
from collections.abc import Hashable
from math import hypot
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pcabook._checks import Table, as_table, match_columns, require_finite
from pcabook._covariance import rows_with_covariance
from pcabook._numerics import Floats, decompose
from pcabook._numerics.centring import BLOCK, LONG, blocks
from pcabook._protocol import Transformer

FAR = 1e5  # A mean this many deviations from 0 still leaves the scores ten digits.


class PCA(Transformer):
    """Principal component analysis of a table with n rows and d columns.

    Parameters
    ----------
    n_components : int, float or None
        How many components to keep: a count k, a fraction of the variance to reach
        (strictly between 0 and 1), or None for min(n, d). A sparse table needs a count.
    standardize : bool
        Divide each centred column by its standard deviation first (chapter 8).
    whiten : bool
        Give the scores of each component variance 1 (chapter 8).
    ddof : int
        Variances and standard deviations divide by n - ddof.

    Attributes
    ----------
    components_ : ndarray, (k, d)
        The unit axes, one in each row, each with its largest entry positive.
    explained_variance_ : ndarray, (k,)
        The variance along each axis, largest first; exactly 0 where there is none.
    explained_variance_ratio_ : ndarray, (k,)
        Each variance as a share of the total over all d directions.
    singular_values_ : ndarray, (k,)
        Those of the centred, and possibly standardized, table.
    mean_, scale_ : ndarray, (d,)
        What is subtracted from each column, and what it is then divided by. The scale
        is 1 without ``standardize``, and for a constant column.
    n_components_, n_samples_, n_features_in_ : int
        k, n and d.
    feature_names_in_ : ndarray, (d,)
        The column labels, if the table had any.

    Examples
    --------
    >>> pca = PCA(n_components=1).fit([[1, 1], [2, 2], [4, 5]])
    >>> pca.explained_variance_.round(3)
    array([6.654])
    >>> pca.transform([[3, 3]]).round(3)
    array([[0.663]])
    """

    def __init__(
        self,
        n_components: float | None = None,
        *,
        standardize: bool = False,
        whiten: bool = False,
        ddof: int = 1,
    ) -> None:
        self.n_components = n_components
        self.standardize = standardize
        self.whiten = whiten
        self.ddof = ddof

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the axes of X, which has one row for each observation. Ignores y."""
        self._fit(as_table(X, sparse=True))
        return self

    def fit_covariance(self, S: ArrayLike, n_samples: int, mean: Any = None) -> Self:
        """Find the axes from the covariance matrix S of ``n_samples`` rows.

        S is taken to divide by n - ddof. A DataFrame gives the labels. ``transform``
        will subtract ``mean``, or nothing. S has already been squared, so a variance
        under about 1e-12 of those of its columns is reported as 0 (chapter 13).
        """
        if not isinstance(n_samples, Integral):
            raise TypeError(f"n_samples must be a whole number, not {n_samples!r}.")
        table = as_table(S)
        d = table.values.shape[1]
        if mean is not None and np.shape(mean) != (d,):
            raise ValueError(f"mean must be a list, array or Series of {d} numbers.")
        origin = as_table([np.zeros(d) if mean is None else mean])
        require_finite(origin := match_columns(origin, table.columns or range(d)))
        self._checked_options(n_samples, d)
        rows = rows_with_covariance(table, n_samples - self.ddof)
        self._fit(rows, int(n_samples), origin.values[0].astype(float))
        return self

    def transform(self, X: ArrayLike) -> Any:
        """Return the scores of the rows of X, with one column for each component."""
        labels, table = column_labels(self), as_table(X, sparse=True)
        foreign = not table.unlabelled and set(table.columns or []) != set(labels)
        if foreign and not hasattr(self, "feature_names_in_"):  # scikit-learn's rule
            message = "X has column labels and the fit had none: taking them in order."
            warnings.warn(message, stacklevel=2)
            table = table._replace(columns=None)
        return self._output(self._scores(match_columns(table, labels)))

    def fit_transform(self, X: ArrayLike, y: object = None) -> Any:
        """Return ``fit(X).transform(X)``, reading and checking X only once."""
        self._fit(table := as_table(X, sparse=True))
        return self._output(self._scores(table))

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """Return the points, in the original units, that have the scores X."""
        table = match_columns(as_table(X), list(self.get_feature_names_out()))
        require_finite(table)
        scores = np.asarray(table.values, dtype=float)
        if self.whiten:
            scores = scores * np.sqrt(self.explained_variance_)
        points: Floats = scores @ (self.components_ * self.scale_)
        points += self.mean_
        return points

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """Return the names of the score columns: PC1, PC2 and so on."""
        require_fit(self)
        return np.array([f"PC{j + 1}" for j in range(self.n_components_)], dtype=object)

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so the import finds it already loaded.
        from sklearn.utils import Tags, TargetTags, TransformerTags

        tags = Tags(None, TargetTags(required=False), TransformerTags())
        tags.input_tags.sparse = isinstance(self.n_components, Integral)
        return tags

    def _fit(self, table: Table, n: int = 0, mean: Floats | None = None) -> None:
        """Fit the table. If it stands in for other rows, give their count and mean."""
        n, d = n or table.values.shape[0], table.values.shape[1]
        keep, solve = self._checked_options(n, d), decompose
        if table.sparse:
            from pcabook._sparse import decompose as solve

            if not isinstance(self.n_components, Integral):
                raise ValueError("X is sparse, so n_components must be a whole number.")
        try:
            fit = solve(table.values, keep, n - self.ddof if self.standardize else None)
            with np.errstate(all="raise"):
                variances = (fit.singular_values / (n - self.ddof) ** 0.5) ** 2
                np.reciprocal(fit.scale)  # So that transform cannot overflow.
        except FloatingPointError as error:
            require_finite(table)  # The likelier cause, sought only now to save a pass.
            raise ValueError(
                "The variances of X overflow or underflow float64. Rescale X: multiply "
                "each column by a power of ten that brings its values nearer to 1."
            ) from error
        fit = fit if mean is None else fit._replace(shift=mean, offset=np.zeros(d))
        # Nothing below can fail, so a refusal leaves an earlier fit as it was.
        self.components_, self.singular_values_ = fit.axes, fit.singular_values
        self.explained_variance_, self.explained_variance_ratio_ = variances, fit.shares
        self._shift, self._offset, self.scale_ = fit.shift, fit.offset, fit.scale
        self.mean_ = np.asarray(fit.shift + fit.offset, dtype=float)
        self.n_samples_, self.n_components_, self.n_features_in_ = n, len(fit.axes), d
        vars(self).pop("feature_names_in_", None)
        if table.columns is not None:
            self.feature_names_in_ = np.fromiter(table.columns, dtype=object)

    def _checked_options(self, n: int, d: int) -> float:
        """Check the options against the shape; return the count or fraction to keep."""
        if n < 2:
            raise ValueError("X has one row (1 sample). Variance needs at least two.")
        for name in ("standardize", "whiten"):
            if not isinstance(value := getattr(self, name), bool | np.bool_):
                raise TypeError(f"{name} must be True or False, not {value!r}.")
        if not (isinstance(self.ddof, Integral) and 0 <= self.ddof < n):
            raise ValueError(
                f"ddof must be a whole number from 0 to {n - 1}, not {self.ddof!r}."
            )
        keep: Any = min(n, d) if self.n_components is None else self.n_components
        count = isinstance(keep, Integral) and not isinstance(keep, bool)
        share = isinstance(keep, Real) and 0 < float(keep) < 1
        if share or (count and 1 <= keep <= min(n, d)):
            return float(keep)
        raise ValueError(
            f"n_components={keep!r} is impossible for {n} rows and {d} columns. Give a "
            f"whole number from 1 to {min(n, d)}, a fraction strictly between 0 and 1, "
            "or None."
        )

    def _scores(self, table: Table) -> Table:
        X, W, shift, offset = table.values, self.components_, self._shift, self._offset
        spread = np.sqrt(self.explained_variance_)
        if (self.scale_ != 1).any():
            W = W / self.scale_
        if self.whiten:
            W = W / np.where(spread > 0, spread, np.inf)[:, None]
        large = X.size > BLOCK and X.dtype == float
        if large and hypot(*self.mean_ / self.scale_) <= FAR * spread[-1]:
            shift, offset = 0 * offset, self.mean_  # Centre the scores, not the table.
        with np.errstate(invalid="ignore"):
            scores = _project(X, shift, offset, W.T)
        if not np.isfinite(scores[:, 0]).all():  # A gap spoils every score of its row.
            require_finite(table)
        return Table(scores, None, table.index)


def _project(X: Any, shift: Any, offset: Floats, W: Floats) -> Any:
    """Return (X - shift - offset) W, without a copy of X."""
    if hasattr(X, "nnz"):
        from pcabook._sparse import project

        return project(X, shift, offset, W)
    scores, correction = np.empty((len(X), W.shape[1])), offset @ W
    for rows, block in blocks(X, shift, LONG):
        np.subtract(np.matmul(block, W, out=scores[rows]), correction, out=scores[rows])
    return scores


def require_fit(pca: PCA) -> None:
    """Refuse anything but a fitted `PCA`."""
    if not isinstance(pca, PCA):
        raise TypeError(
            f"This needs a fitted pcabook.PCA, not {type(pca).__module__}."
            f"{type(pca).__name__}. Fit pcabook.PCA() to the table, with "
            "standardize=True in place of a scaler, and pass that."
        )
    if not hasattr(pca, "components_"):
        raise ValueError("This PCA is not fitted yet. Call fit(X) first.")


def column_labels(pca: PCA) -> list[Hashable]:
    """The fitted column labels. Unlabelled columns count as 0, 1, 2 and so on."""
    require_fit(pca)
    return list(getattr(pca, "feature_names_in_", range(pca.n_features_in_)))


def centre(pca: PCA, X: ArrayLike) -> Table:
    """X as the axes see it: columns matched, centred, then divided by the scale."""
    require_finite(table := match_columns(as_table(X), column_labels(pca)))
    centred = table.values - pca._shift
    centred -= pca._offset
    centred /= pca.scale_
    return table._replace(values=np.asarray(centred, dtype=float))


def score(pca: PCA, X: ArrayLike) -> Table:
    """The scores of X, with its row labels."""
    table = match_columns(as_table(X, sparse=True), column_labels(pca))
    return pca._scores(table)
