"""Base class for the methods that pretrain an auto-encoder, cluster its codes, and refine both."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.neural import NeuralClusterer, finite
from wacbench.methods.settings import Count, Positive, Steps, Widths
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.devices import arithmetic, resolve_precision
from wacbench.nn.layers import train_in_bfloat16
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.pretraining import Pretraining, Recipe, Reconstruction
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage


@dataclass(kw_only=True, eq=False, repr=False)
class DeepClusterer(NeuralClusterer):
    """A subclass supplies `_start` and `_stages`.

    Parameters
    ----------
    hidden
        The widths of the encoder's hidden layers. The decoder mirrors them.
    code_size
        The dimensions of a code.
    pretrain_recipe
        "end-to-end" (Adam), or DEC's denoising "layer-wise" (SGD).
    pretrain_epochs
        The length of end-to-end pretraining.
    pretrain_min_steps
        Its least length, for small data.
    pretrain_layer_steps
        Layer-wise: steps for each pair of layers. The whole stack then gets twice as many.
    pretrain_rate
        None is 1e-3 end to end, and 0.1 layer-wise.
    pretrain_batch_size
        None is `batch_size`.
    """

    hidden: Widths = (500, 500, 2000)
    code_size: Count = 10

    pretrain_recipe: Recipe = "end-to-end"
    pretrain_epochs: Steps = 30
    pretrain_min_steps: Steps = 0
    pretrain_layer_steps: Steps = 50_000
    pretrain_rate: Positive | None = None
    pretrain_batch_size: Count | None = None

    def fit(
        self,
        X: Any,
        y: None = None,
        *,
        autoencoder: AutoEncoder | None = None,
        monitor: Monitor | None = None,
    ) -> Self:
        """`autoencoder`, from `pretrain`, replaces pretraining and is left unchanged."""
        rows, trainer = self._prepare(X, monitor)
        pretraining = self._pretraining()
        if autoencoder is None:
            autoencoder = pretraining.run(rows, trainer)
        elif autoencoder.widths != (widths := (rows.n_features, *self.hidden, self.code_size)):
            raise ValueError(f"the auto-encoder's widths are {autoencoder.widths}, not {widths}")
        autoencoder = copy.deepcopy(autoencoder).to(rows.device).eval()

        precision = resolve_precision(self.precision, rows.device)
        train_in_bfloat16(autoencoder, precision == "bfloat16")
        with arithmetic(rows.device, precision, self.flush_denormals, self.onednn):
            codes = finite(rows.map(autoencoder.encoder), "codes")
            with trainer.seeded("start"):
                model, start = self._start(autoencoder, codes, trainer)
            stages = self._stages(model.to(rows.device).eval(), rows, codes)
            self._train(model, stages, rows, trainer)

        self._encoder, self._library_fits = autoencoder.encoder, trainer.library_fits
        self._store_fit(model, start, rows, trainer, precision)
        return self

    def pretrain(self, X: Any, *, monitor: Monitor | None = None) -> AutoEncoder:
        """The auto-encoder that `fit` would train first, to be shared between methods."""
        return self._pretraining().run(*self._prepare(X, monitor))

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor | None]:
        """A model from rows to log-posteriors and, if it is then refined, its first clusters."""
        raise NotImplementedError

    def _stages(self, model: Any, rows: Rows, codes: Tensor) -> Iterator[Stage]:
        return iter(())

    def _codes(self, x: Tensor) -> Tensor:
        """The encoder is a part of the model, and so was trained with it."""
        return self._encoder.forward(x)

    def _reconstruction(self) -> Reconstruction:
        return "squared"

    def _pretraining(self) -> Pretraining:
        end_to_end = self.pretrain_recipe == "end-to-end"
        return Pretraining(
            hidden=tuple(self.hidden),
            code_size=self.code_size,
            input_scale=self.input_scale,
            reconstruction=self._reconstruction(),
            recipe=self.pretrain_recipe,
            length=self.pretrain_epochs if end_to_end else self.pretrain_layer_steps,
            min_steps=self.pretrain_min_steps if end_to_end else 0,
            rate=self.pretrain_rate or (1e-3 if end_to_end else 0.1),
            batch_size=self.pretrain_batch_size or self.batch_size,
            precision=self.precision,
            flush_denormals=self.flush_denormals,
            onednn=self.onednn,
        )

    def _check_rows(self, X: Any) -> None:
        if self._reconstruction() == "cross-entropy":
            self._require_unit_range(X, "cross-entropy", ", or reconstruction='squared'")

    def _state(self) -> dict[str, NDArray[Any]]:
        state = super()._state()
        for fit, arrays in self._library_fits.items():
            state |= {f"{fit}/{name}": array for name, array in arrays.items()}
        return state

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        """Builds the model as a fit would, from the stored start, and then sets its weights."""
        trainer = Trainer(2, torch.device("cpu"), 0, Monitor())
        for key, array in state.items():
            fit, _, name = key.partition("/")
            if fit != "model":
                trainer.library_fits.setdefault(fit, {})[name] = array
        with trainer.seeded("start"):
            autoencoder = self._pretraining().untrained(self.n_features_in_)
            model, _ = self._start(autoencoder, torch.randn(2, self.code_size), trainer)
        self._load(model, state)
        self._encoder, self._library_fits = autoencoder.encoder, trainer.library_fits
