"""Saves a fitted method, and loads it to label new rows. The file holds arrays and JSON only."""

from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse
from sklearn.utils.validation import check_is_fitted

from wacbench import methods
from wacbench.datasets.own.categories import CategoryColumn
from wacbench.datasets.own.columns import from_table
from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.encoding import Encoding
from wacbench.datasets.own.gaps import find_gaps
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.scaling import Scaling
from wacbench.datasets.own.table import table_of_frame
from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.methods.upgrading import REMOVED_SETTINGS, first_defaults, upgraded_clustergan
from wacbench.storage import Format, read_arrays, write_arrays

__all__ = ["ScaledModel", "load_model", "save_model"]

MODEL = Format("model", 2)


@dataclass(frozen=True)
class ScaledModel:
    """What `wacbench fit` saves: an estimator behind the steps that its training file took.

    Parameters
    ----------
    estimator
        The fitted estimator.
    scaling
        What is applied to new rows before it sees them.
    columns
        The names of its columns of numbers, and then of categories. None if the file had none.
    encoding
        How gaps and categories are treated.
    text_column
        For raw text, whose words `columns` are: the column that held it.
    """

    estimator: Any
    scaling: Scaling
    columns: list[str] | None
    encoding: Encoding = field(default_factory=Encoding)
    text_column: str | None = None

    def predict(self, X: Any) -> Any:
        return self.estimator.predict(self._features(X))

    def predict_proba(self, X: Any) -> Any:
        return self.estimator.predict_proba(self._features(X))

    def transform(self, X: Any) -> Any:
        return self.estimator.transform(self._features(X))

    def _features(self, X: Any) -> Any:
        names = [column.name for column in self.encoding.categories]
        if names and not hasattr(X, "columns"):
            X = pd.DataFrame(X, columns=self.columns)
        if self.columns and hasattr(X, "columns"):
            options = FileOptions(category_columns=names, text_column=self.text_column)
            try:
                contents = from_table(table_of_frame(pd.DataFrame(X)), options, self.columns)
            except WacbenchError as error:
                raise ValueError(str(error)) from error
        elif np.shape(X)[1:] != self.scaling.shift.shape:
            raise ValueError(
                f"the model takes {len(self.scaling.shift)} features, not {np.shape(X)}"
            )
        elif scipy.sparse.issparse(X):
            contents = Contents(scipy.sparse.csr_matrix(X))
        else:
            contents = Contents(pd.DataFrame(X).to_numpy(float, na_value=np.nan))
        if self.encoding.missing != "impute" and len(find_gaps(contents)[0]):
            raise ValueError("the rows have missing values, and the model does not impute them")
        return self.encoding.features(self.scaling, contents.features, contents.categories)


def save_model(model: Any, path: str | PathLike[str]) -> None:
    """`model` is a fitted estimator from `wacbench.methods`, or a `ScaledModel`."""
    scaled = model if isinstance(model, ScaledModel) else None
    estimator = scaled.estimator if scaled else model
    name = type(estimator).__name__
    if name not in methods.MODULES or type(estimator) is not getattr(methods, name):
        raise TypeError(f"only the classes of wacbench.methods can be saved, and {name} is not one")
    check_is_fitted(estimator)

    arrays = {f"state/{key}": value for key, value in estimator._state().items()}
    arrays["labels"] = estimator.labels_
    if getattr(estimator, "start_labels_", None) is not None:
        arrays["start_labels"] = estimator.start_labels_
    settings = {key: _plain(value) for key, value in estimator.get_params().items()}
    facts = {
        "class": name,
        "settings": settings,
        "n_features": estimator.n_features_in_,
        "feature_names": _plain(getattr(estimator, "feature_names_in_", None)),
        "fit": estimator.fit_facts_,
    }
    if scaled:
        arrays |= {"shift": scaled.scaling.shift, "divisor": scaled.scaling.divisor}
        facts |= {"scaling": scaled.scaling.name, "columns": scaled.columns}
        facts |= {"encoding": asdict(scaled.encoding), "text_column": scaled.text_column}
    write_arrays(Path(path), MODEL, arrays, facts)


def load_model(path: str | PathLike[str], device: str = "auto") -> Any:
    arrays, facts = read_arrays(Path(path), MODEL)
    if facts["class"] not in methods.MODULES:
        raise DamagedFileError(Path(path), f"this wacbench has no method {facts['class']!r}")
    settings = {k: tuple(v) if isinstance(v, list) else v for k, v in facts["settings"].items()}
    if "device" in settings:
        settings["device"] = device
    state = {key.removeprefix("state/"): v for key, v in arrays.items() if key.startswith("state/")}
    if facts["class"] == "ClusterGAN":
        state = upgraded_clustergan(settings, state)
    for name in REMOVED_SETTINGS.get(facts["class"], ()):
        settings.pop(name, None)
    cls = getattr(methods, facts["class"])
    estimator = cls(**first_defaults(cls().get_params()) | settings)
    estimator.n_features_in_, estimator.fit_facts_ = facts["n_features"], facts["fit"]
    estimator.labels_, estimator.start_labels_ = arrays["labels"], arrays.get("start_labels")
    if facts["feature_names"]:
        estimator.feature_names_in_ = np.array(facts["feature_names"], dtype=object)
    estimator._restore(state)
    if "scaling" not in facts:
        return estimator
    scaling = Scaling(facts["scaling"], arrays["shift"], arrays["divisor"])
    # Version 1 has only the scaling.
    steps = facts.get("encoding", {"by_script": False})
    categories = [CategoryColumn(**column) for column in steps.get("categories", ())]
    encoding = Encoding(**steps | {"categories": categories})
    return ScaledModel(estimator, scaling, facts["columns"], encoding, facts.get("text_column"))


def _plain(value: Any) -> Any:
    if isinstance(value, np.random.RandomState):
        return None
    return (
        np.asarray(value).tolist() if isinstance(value, np.ndarray | np.generic | tuple) else value
    )
