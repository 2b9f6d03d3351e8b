"""Saves a fitted method, and loads it to label new rows. The file holds arrays and JSON only."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.utils.validation import check_is_fitted

from wacbench import methods
from wacbench.datasets.own.scaling import Scaling
from wacbench.errors import DamagedFileError
from wacbench.methods.upgrading import first_defaults, upgraded_clustergan
from wacbench.storage import Format, read_arrays, write_arrays

__all__ = ["ScaledModel", "load_model", "save_model"]

MODEL = Format("model", 2)


@dataclass(frozen=True)
class ScaledModel:
    """What `wacbench fit` saves: an estimator behind the scaling of its training file.

    Parameters
    ----------
    estimator
        The fitted estimator.
    scaling
        What is applied to new rows before it sees them.
    columns
        The features' names, in order. None if the file had none.
    """

    estimator: Any
    scaling: Scaling
    columns: list[str] | None

    def predict(self, X: Any) -> Any:
        return self.estimator.predict(self._scaled(X))

    def predict_proba(self, X: Any) -> Any:
        return self.estimator.predict_proba(self._scaled(X))

    def transform(self, X: Any) -> Any:
        return self.estimator.transform(self._scaled(X))

    def _scaled(self, X: Any) -> Any:
        if self.columns and hasattr(X, "columns"):
            X = X[self.columns]
        X = scipy.sparse.csr_matrix(X) if scipy.sparse.issparse(X) else np.asarray(X, float)
        if X.shape[1:] != self.scaling.shift.shape:
            raise ValueError(f"the model takes {len(self.scaling.shift)} features, not {X.shape}")
        return self.scaling.apply(X)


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
        settings, state = upgraded_clustergan(settings, state)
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
    return ScaledModel(estimator, scaling, facts["columns"])


def _plain(value: Any) -> Any:
    if isinstance(value, np.random.RandomState):
        return None
    return (
        np.asarray(value).tolist() if isinstance(value, np.ndarray | np.generic | tuple) else value
    )
