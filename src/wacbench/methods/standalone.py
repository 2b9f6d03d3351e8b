"""Base classes for methods that bring their own networks, and take no shared auto-encoder."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import torch
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from torch import Tensor, nn

from wacbench.methods.neural import NeuralClusterer, finite
from wacbench.methods.settings import Count, ImageShape
from wacbench.nn.centres import closeness, kmeans_centres
from wacbench.nn.devices import arithmetic, resolve_precision
from wacbench.nn.layers import train_in_bfloat16
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage

MIN_SIDE = 4


@dataclass(kw_only=True, eq=False, repr=False)
class StandaloneClusterer(NeuralClusterer):
    """A subclass supplies `_model` and `_stages`."""

    def fit(self, X: Any, y: None = None, *, monitor: Monitor | None = None) -> Self:
        rows, trainer = self._prepare(X, monitor)
        precision = resolve_precision(self.precision, rows.device)
        with arithmetic(rows.device, precision, self.flush_denormals, self.onednn):
            with trainer.seeded("start"):
                model = self._model(len(rows)).to(rows.device).eval()
            train_in_bfloat16(model, precision == "bfloat16")
            self._train(model, self._stages(model, rows, trainer), rows, trainer)
        self._store_fit(model, self._start_labels(trainer), rows, trainer, precision)
        return self

    def _model(self, n_rows: int) -> nn.Module:
        """Untrained."""
        raise NotImplementedError

    def _stages(self, model: Any, rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        raise NotImplementedError

    def _start_labels(self, trainer: Trainer) -> Tensor | None:
        return None

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        with torch.random.fork_rng(devices=[]):
            self._load(self._model(n_rows=2), state)


@dataclass(kw_only=True, eq=False, repr=False)
class KMeansOnFeatures(StandaloneClusterer):
    """Its clusters are those of k-means on the `features` that its trained model makes of the rows.

    Parameters
    ----------
    kmeans_starts
        k-means' restarts. The lowest inertia is kept.
    kmeans_rows
        k-means fits at most so many random rows.
    """

    _probabilistic = False

    kmeans_starts: Count = 10
    kmeans_rows: Count = 70_000

    def _fit_centres(self, model: Any, rows: Rows, trainer: Trainer) -> None:
        def fit(seed: int) -> dict[str, NDArray[Any]]:
            features = rows.map(model.features, rows.sample(self.kmeans_rows, seed))
            return kmeans_centres(
                finite(features, "features"), self.n_clusters, self.kmeans_starts, seed
            )

        model.centres.copy_(torch.tensor(trainer.cached_fit("kmeans", fit)["centres"]))

    def _codes(self, x: Tensor) -> Tensor:
        model: Any = self.model_
        features: Tensor = model.features(x)
        return features

    def _snapshot(self, model: Any, rows: Rows, index: Tensor) -> NDArray[Any]:
        """The model has no centres yet, so a short k-means stands in for them."""
        features = rows.map(model.features, index).nan_to_num(0, 0, 0)
        with warnings.catch_warnings():
            # An untrained network may give all rows the same features.
            warnings.simplefilter("ignore", ConvergenceWarning)
            centres = kmeans_centres(features, self.n_clusters, starts=2, seed=0)["centres"]
        return closeness(features.cpu(), torch.tensor(centres)).argmax(dim=1).numpy()


def checked_image_shape(shape: ImageShape | None, n_features: int) -> tuple[int, int]:
    if shape is None:
        raise ValueError("this method is for images: give image_shape=(height, width)")
    if len(shape) != 2:
        raise ValueError(f"image_shape must be a height and a width, not {shape!r}")
    if math.prod(shape) != n_features:
        raise ValueError(f"image_shape={tuple(shape)} does not fit rows of {n_features} features")
    if min(shape) < MIN_SIDE:
        raise ValueError(f"images must be at least {MIN_SIDE} pixels a side, not {tuple(shape)}")
    return shape[0], shape[1]
