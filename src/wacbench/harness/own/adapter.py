"""Makes any class with `fit_predict` into a method, by reading its signatures."""

import random
import sys
from collections.abc import Callable
from contextlib import chdir
from importlib import import_module
from importlib.machinery import PathFinder
from inspect import Parameter, signature
from typing import Any

import numpy as np
import scipy.sparse

from wacbench.datasets.card import DatasetCard
from wacbench.errors import WacbenchError, unknown_name
from wacbench.harness.cards import MethodCard, Settings
from wacbench.harness.plan import FitJob

# Of each group, a class gets the first that it takes.
CLUSTER_NAMES = ("n_clusters", "n_components")
SEED_NAMES = ("random_state", "seed")


class OwnMethod:
    def __init__(self, card: MethodCard) -> None:
        self._card = card
        sys.path[:0] = [folder for folder in card.search_folders if folder not in sys.path]
        # Python trusts old bytecode after an edit within the same second, and it litters.
        sys.dont_write_bytecode = True
        module_name, _, name = card.estimator.partition(":")
        with chdir(card.search_folders[-1]):
            module = import_module(module_name)
        _refuse_namesake(module_name.partition(".")[0], card.search_folders)
        if not hasattr(module, name):
            classes = [key for key, value in vars(module).items() if isinstance(value, type)]
            raise WacbenchError(unknown_name("class", name, classes))
        self._class = getattr(module, name)
        if not (isinstance(self._class, type) and hasattr(self._class, "fit_predict")):
            raise WacbenchError(f"{name} is not a class with a fit_predict method")
        self.parameters, self._takes_any = _constructor_parameters(self._class)
        self.cluster_name, self.seed_name = (
            next((name for name in names if name in self.parameters), None)
            for names in (CLUSTER_NAMES, SEED_NAMES)
        )

    def asks_for(self, name: str) -> bool:
        """Whether `fit_predict` takes this, or hands it on to a `fit` that does."""
        names, takes_any = _parameters(self._class.fit_predict)
        handed_on = takes_any and hasattr(self._class, "fit")
        return name in names or (handed_on and name in _parameters(self._class.fit)[0])

    def built(
        self, settings: Settings, data: DatasetCard, n_clusters: int, seed: int, device: str
    ) -> Any:
        for name in settings:
            if name in (self.cluster_name, self.seed_name):
                raise WacbenchError(f"{name} is set by the run, and cannot be given as a setting")
            if name not in self.parameters and not self._takes_any:
                raise WacbenchError(unknown_name("setting", name, self.parameters))
        offered = {
            self.cluster_name: n_clusters,
            self.seed_name: seed,
            "data_kind": data.kind,
            "image_shape": data.image_shape,
            "device": device,
        }
        given = {name: offered[name] for name in self.parameters if name in offered}
        # For a class that takes no seed, or forgets it somewhere.
        random.seed(seed)
        np.random.seed(seed)
        if torch := sys.modules.get("torch"):
            torch.manual_seed(seed)
        with chdir(self._card.search_folders[-1]):
            return self._class(**given | settings)

    def fit_predict(self, estimator: Any, job: FitJob, X: Any, **offered: Any) -> Any:
        if job.features == "codes":
            X = offered["autoencoder"].encode(X)
        elif job.features == "dense" and scipy.sparse.issparse(X):
            X = X.astype(job.dtype).toarray()
        options = {name: value for name, value in offered.items() if self.asks_for(name)}
        if not hasattr(estimator, "_pretraining"):
            options.pop("monitor", None)
        with chdir(self._card.search_folders[-1]):
            return estimator.fit_predict(X.astype(job.dtype, copy=False), **options)

    def facts(self, estimator: Any) -> dict[str, Any]:
        """For the record: its package's version, and the defaults that it ran with."""
        package = sys.modules[self._class.__module__.partition(".")[0]]
        kept = {name: getattr(estimator, name, NotImplemented) for name in self.parameters}
        plain = (bool, int, float, str, type(None))
        return {
            "version": str(getattr(package, "__version__", "")),
            "parameters": {name: repr(v) for name, v in kept.items() if isinstance(v, plain)},
        }


def _refuse_namesake(top: str, folders: list[str]) -> None:
    """Python would hand over a module of that name that it has already imported."""
    spec = PathFinder.find_spec(top, folders)
    if spec and spec.origin and spec.origin != getattr(sys.modules[top], "__file__", None):
        raise WacbenchError(f"another module is already named {top!r}: rename {spec.origin}")


def _parameters(function: Callable[..., Any]) -> tuple[list[str], bool]:
    """Its named parameters after `self`, and whether it takes any others."""
    parameters = list(signature(function).parameters.values())[1:]
    variable = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    named = [parameter.name for parameter in parameters if parameter.kind not in variable]
    return named, any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters)


def _constructor_parameters(cls: type) -> tuple[list[str], bool]:
    """A constructor that takes **kwargs is assumed to hand them to its parent's."""
    found: list[str] = []
    takes_any = False
    for parent in cls.__mro__[:-1]:
        if constructor := vars(parent).get("__init__"):
            names, hands_on = _parameters(constructor)
            found += names
            takes_any |= hands_on
            if not hands_on:
                break
    return found, takes_any
