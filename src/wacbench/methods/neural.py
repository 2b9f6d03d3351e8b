"""What every method with a network shares: its device and arithmetic, its facts, its answers."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

import torch
from numpy.typing import NDArray
from sklearn.utils.metaestimators import available_if
from torch import Tensor, nn

from wacbench.methods.base import Clusterer
from wacbench.methods.settings import Count, Positive
from wacbench.nn.devices import Precision, resolve_device
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import SNAPSHOT_ROWS, Monitor
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage

# Parts of a model that a saved one does without.
TRAINING_ONLY = (
    "target",
    "stable.",
    "running.",
    "critic",
    "best.",
    "radii",
    "graph.",
    "heads.",
    "classifier.",
)


def _has_codes(estimator: "NeuralClusterer") -> bool:
    return type(estimator)._codes is not NeuralClusterer._codes


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralClusterer(Clusterer):
    """A fit leaves `model_`, which maps rows to a score for each cluster. The highest wins.

    Parameters
    ----------
    input_scale
        Multiplies the features.
    batch_size
        Rows in a training step.
    precision
        Of the products in training: "float32", "tf32", "bfloat16", or "auto", which is bfloat16 on
        a processor that has it and TF32 on a GPU.
    flush_denormals
        Treat tiny floats as zero, since they slow a processor down.
    onednn
        On x86, send float32 products through oneDNN and not MKL.
    device
        "auto", "cpu", "cuda", "cuda:N" or "mps". "auto" is CUDA where there is one.
    cuda_graph
        Replay each step from a CUDA graph.

    Attributes
    ----------
    model_
        The torch module from rows to a score for each cluster.
    start_labels_
        The clusters that training started from, or None.
    """

    # Whether those scores are log-posteriors.
    _probabilistic: ClassVar[bool] = True
    # Rows in one pass outside training, where the default would take too much memory.
    _block_rows: ClassVar[int | None] = None

    input_scale: Positive = 1.0
    batch_size: Count = 256

    precision: Precision = "float32"
    flush_denormals: bool = True
    onednn: bool = True
    device: str = "auto"
    cuda_graph: bool = False

    @available_if(lambda self: self._probabilistic)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> NDArray[Any]:
        return self._scores(self._on_device(X))

    def predict(self, X: Any) -> NDArray[Any]:
        clusters: NDArray[Any] = self._scores(self._on_device(X)).argmax(axis=1)
        return clusters

    @available_if(_has_codes)  # type: ignore[untyped-decorator]
    def transform(self, X: Any) -> NDArray[Any]:
        """Each row's place in the space in which the method clusters."""
        return self._on_device(X).map(self._codes).cpu().numpy()

    @available_if(_has_codes)  # type: ignore[untyped-decorator]
    def fit_transform(self, X: Any, y: None = None, **options: Any) -> NDArray[Any]:
        codes: NDArray[Any] = self.fit(X, **options).transform(X)
        return codes

    def _codes(self, x: Tensor) -> Tensor:
        """Of a batch, from `model_`. Only a method that overrides this has `transform`."""
        raise NotImplementedError

    def _snapshot(self, model: nn.Module, rows: Rows, index: Tensor) -> NDArray[Any]:
        """The clusters of some rows, in the midst of training."""
        return rows.map(model, index).argmax(dim=1).cpu().numpy()

    def _train(
        self, model: nn.Module, stages: Iterable[Stage], rows: Rows, trainer: Trainer
    ) -> None:
        def snapshot() -> NDArray[Any]:
            index = torch.arange(min(len(rows), SNAPSHOT_ROWS), device=rows.device)
            # In training mode, a pass would move running statistics and draw dropout's numbers.
            modes = {module: module.training for module in model.modules()}
            with trainer.seeded("snapshot"):
                clusters = self._snapshot(model.eval(), rows, index)
            for module, mode in modes.items():
                module.training = mode
            return clusters

        for stage in stages:
            trainer.run(stage, snapshot if stage.moves_clusters else None)

    def _check_rows(self, X: Any) -> None:
        """Refuses training rows that the settings do not suit."""

    def _prepare(self, X: Any, monitor: Monitor | None) -> tuple[Rows, Trainer]:
        X, device = self._training_rows(X), resolve_device(self.device)
        self._check_rows(X)
        trainer = Trainer(X.shape[0], device, self._seed(), monitor or Monitor(), self.cuda_graph)
        return Rows(X, device, self.input_scale, self._block_rows), trainer

    def _require_unit_range(self, X: Any, user: str, other_remedy: str = "") -> None:
        low, high = X.min() * self.input_scale, X.max() * self.input_scale
        if low < 0 or high > 1 + 1e-6:
            raise ValueError(
                f"{user} needs inputs from 0 to 1, and these go from {low:g} to {high:g}: "
                f"set input_scale{other_remedy}"
            )

    def _store_fit(
        self,
        model: nn.Module,
        start: Tensor | None,
        rows: Rows,
        trainer: Trainer,
        precision: Precision,
    ) -> None:
        self.model_ = model.eval()
        self.labels_ = self._scores(rows).argmax(axis=1)
        self.start_labels_ = None if start is None else start.cpu().numpy()
        self.fit_facts_: dict[str, Any] = self._facts(trainer) | {"precision": precision}

    def _facts(self, trainer: Trainer) -> dict[str, Any]:
        stages = trainer.history
        facts = {
            "steps": sum(stage.steps for stage in stages),
            "stopped_because": stages[-1].stopped_because if stages else "nothing to train",
            "stages": [asdict(stage) for stage in stages],
            "cuda_graph": trainer.cuda_graph,
        }
        limits = {name: n for name, n in self.get_params().items() if name.endswith("_rows")}
        return facts | {name: min(n, trainer.n_rows) for name, n in limits.items() if n}

    def _on_device(self, X: Any) -> Rows:
        X = self._new_rows(X)
        device = next(iter(self.model_.state_dict().values())).device
        return Rows(X, device, self.input_scale, self._block_rows)

    def _scores(self, rows: Rows) -> NDArray[Any]:
        scores = finite(rows.map(self.model_), "posteriors")
        return (scores.exp() if self._probabilistic else scores).cpu().numpy()

    def _state(self) -> dict[str, NDArray[Any]]:
        weights = self.model_.state_dict().items()
        return {
            f"model/{k}": v.cpu().numpy() for k, v in weights if not k.startswith(TRAINING_ONLY)
        }

    def _load(self, model: nn.Module, state: Mapping[str, NDArray[Any]]) -> None:
        stored = {k: v for k, v in state.items() if k.startswith("model/")}
        weights = {k.removeprefix("model/"): torch.tensor(v) for k, v in stored.items()}
        idle = {k: v for k, v in model.state_dict().items() if k.startswith(TRAINING_ONLY)}
        model.load_state_dict(weights | idle)
        self.model_ = model.to(resolve_device(self.device)).eval()


def finite(values: Tensor, name: str) -> Tensor:
    if values.isnan().any() or values.isposinf().any():
        raise FloatingPointError(f"non-finite {name}")
    return values
