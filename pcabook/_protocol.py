"""What scikit-learn asks of a transformer, provided without importing it."""

import sys
from importlib import import_module
from inspect import signature
from typing import Any, Self

from pcabook._checks import Table

OUTPUTS = ["default", "pandas", "polars"]


class Transformer:
    """Lets a class work in ``Pipeline``, ``clone`` and ``GridSearchCV``."""

    get_feature_names_out: Any

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's arguments by name."""
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change constructor arguments. Fit again afterwards."""
        known = list(self.get_params())
        if unknown := [name for name in params if name not in known]:
            raise ValueError(f"Invalid parameter {unknown[0]!r}. Choose from {known}.")
        vars(self).update(params)
        return self

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have the scores come as an array ("default"), or in "pandas" or "polars".

        Until this is called, scikit-learn's ``transform_output`` setting decides.
        """
        if transform not in [None, *OUTPUTS]:
            raise ValueError(f"transform must be one of {OUTPUTS}, not {transform!r}.")
        if transform is not None:  # clone copies an attribute with this name.
            self._sklearn_output_config = {"transform": transform}
        return self

    def _output(self, table: Table) -> Any:
        kind = getattr(self, "_sklearn_output_config", {}).get("transform")
        if kind is None and (sklearn := sys.modules.get("sklearn")):
            kind = sklearn.get_config()["transform_output"]
        if kind in (None, "default"):
            return table.values
        frame, names = import_module(kind).DataFrame, list(self.get_feature_names_out())
        if kind == "polars":
            return frame(table.values, schema=names, orient="row")
        return frame(table.values, table.index, names, copy=False)

    def __repr__(self) -> str:
        defaults = signature(type(self)).parameters
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"
