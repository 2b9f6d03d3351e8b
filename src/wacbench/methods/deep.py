"""The course that every auto-encoder method takes: pretrain, start on the codes, refine."""

import copy
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Self

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.base import Clusterer
from wacbench.methods.settings import Count, Positive, Steps, Widths
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.devices import Precision, arithmetic, resolve_device, resolve_precision
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.pretraining import Pretraining, Recipe, Reconstruction
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage

# Parts of a model that a saved one does without.
TRAINING_ONLY = ("target", "stable.", "running.", "critic")


@dataclass(kw_only=True, eq=False, repr=False)
class DeepClusterer(Clusterer):
    """A subclass supplies `_start` and `_stages`. docs/methods.md explains each setting."""

    hidden: Widths = (500, 500, 2000)
    code_size: Count = 10
    input_scale: Positive = 1.0
    batch_size: Count = 256

    pretrain_recipe: Recipe = "end-to-end"
    pretrain_epochs: Steps = 30
    pretrain_min_steps: Steps = 0
    pretrain_layer_steps: Steps = 50_000
    pretrain_rate: Positive | None = None
    pretrain_batch_size: Count | None = None

    precision: Precision = "float32"
    flush_denormals: bool = True
    onednn: bool = True
    device: str = "auto"
    cuda_graph: bool = False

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
        autoencoder.train_in_bfloat16(precision == "bfloat16")
        with arithmetic(rows.device, precision, self.flush_denormals, self.onednn):
            codes = _finite(rows.map(autoencoder.encoder), "codes")
            with trainer.seeded("start"):
                model, start = self._start(autoencoder, codes, trainer)
            for stage in self._stages(model.to(rows.device).eval(), rows, codes):
                trainer.run(stage)

        self.model_, self._library_fits = model.eval(), trainer.library_fits
        self.labels_ = self._posterior(rows).argmax(axis=1)
        self.start_labels_ = None if start is None else start.cpu().numpy()
        self.fit_facts_ = self._facts(trainer) | {"precision": precision}
        return self

    def pretrain(self, X: Any, *, monitor: Monitor | None = None) -> AutoEncoder:
        """The auto-encoder that `fit` would train first, to be shared between methods."""
        return self._pretraining().run(*self._prepare(X, monitor))

    def predict_proba(self, X: Any) -> NDArray[Any]:
        X = self._new_rows(X)
        return self._posterior(Rows(X, next(self.model_.parameters()).device, self.input_scale))

    def predict(self, X: Any) -> NDArray[Any]:
        clusters: NDArray[Any] = self.predict_proba(X).argmax(axis=1)
        return clusters

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor | None]:
        """A model from rows to log-posteriors and, if it is then refined, its first clusters."""
        raise NotImplementedError

    def _stages(self, model: Any, rows: Rows, codes: Tensor) -> Iterator[Stage]:
        return iter(())

    def _planned_steps(self, n_rows: int) -> int:
        """The most that `_stages` can take."""
        return 0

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

    def _state(self) -> dict[str, NDArray[Any]]:
        weights = self.model_.state_dict().items()
        state = {
            f"model/{k}": v.cpu().numpy() for k, v in weights if not k.startswith(TRAINING_ONLY)
        }
        for fit, arrays in self._library_fits.items():
            state |= {f"{fit}/{name}": array for name, array in arrays.items()}
        return state

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        """Builds the model as a fit would, from the stored start, and then sets its weights."""
        trainer = Trainer(2, torch.device("cpu"), 0, Monitor())
        for key, array in state.items():
            fit, _, name = key.partition("/")
            trainer.library_fits.setdefault(fit, {})[name] = array
        weights = {k: torch.tensor(v) for k, v in trainer.library_fits.pop("model").items()}
        with trainer.seeded("start"):
            autoencoder = self._pretraining().untrained(self.n_features_in_)
            model, _ = self._start(autoencoder, torch.randn(2, self.code_size), trainer)
        idle = {k: v for k, v in model.state_dict().items() if k.startswith(TRAINING_ONLY)}
        model.load_state_dict(weights | idle)
        self.model_ = model.to(resolve_device(self.device)).eval()
        self._library_fits = trainer.library_fits

    def _prepare(self, X: Any, monitor: Monitor | None) -> tuple[Rows, Trainer]:
        X, device = self._training_rows(X), resolve_device(self.device)
        if self._reconstruction() == "cross-entropy":
            low, high = X.min() * self.input_scale, X.max() * self.input_scale
            if low < 0 or high > 1 + 1e-6:
                raise ValueError(
                    f"cross-entropy needs inputs from 0 to 1, and these go from {low:g} to "
                    f"{high:g}: set input_scale, or reconstruction='squared'"
                )
        trainer = Trainer(X.shape[0], device, self._seed(), monitor or Monitor(), self.cuda_graph)
        return Rows(X, device, self.input_scale), trainer

    def _facts(self, trainer: Trainer) -> dict[str, Any]:
        stages = trainer.history
        facts = {
            "steps": sum(stage.steps for stage in stages),
            "stopped_because": stages[-1].stopped_because if stages else "nothing to train",
            "stages": [asdict(stage) for stage in stages],
            "cuda_graph": trainer.cuda_graph,
        }
        if em_rows := self.get_params().get("em_rows"):
            facts["em_rows"] = min(em_rows, trainer.n_rows)
        return facts

    def _posterior(self, rows: Rows) -> NDArray[Any]:
        return _finite(rows.map(self.model_), "posteriors").exp().cpu().numpy()


def _finite(values: Tensor, name: str) -> Tensor:
    if values.isnan().any() or values.isposinf().any():
        raise FloatingPointError(f"non-finite {name}")
    return values
