"""What a job's function gets and returns, and the two functions behind every table."""

import sys
from collections.abc import Callable, Mapping
from contextlib import chdir
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from pydantic import TypeAdapter

from wacbench.cards.methods import MethodCard, Settings
from wacbench.datasets.shuffling import in_source_order
from wacbench.jobs.estimators import constructor_parameters
from wacbench.nn.monitor import SNAPSHOT_ROWS, Monitor
from wacbench.results.clusters import NOISE, as_clusters, on_host
from wacbench.results.record import Result
from wacbench.storage import Arrays

if TYPE_CHECKING:
    from wacbench.nn.autoencoder import AutoEncoder
    from wacbench.nn.pretraining import Pretraining

TRUE_CLASSES = "true classes"


@dataclass(frozen=True)
class JobInput:
    # Shuffled, and without labels.
    X: Any
    n_clusters: int
    seed: int
    device: str
    monitor: Monitor
    estimator: Any = None
    card: MethodCard = field(default_factory=MethodCard)
    autoencoder: "AutoEncoder | None" = None
    # By name, in the order of X.
    partitions: Mapping[str, NDArray[Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class JobOutput:
    """docs/development.md names the arrays that are scored against the labels afterwards."""

    facts: dict[str, Any] = field(default_factory=dict)
    arrays: Arrays = field(default_factory=dict)
    # Of the first rows, for the figures. It is called once the job's own work is done.
    embedding: Callable[[], Any] = lambda: None


def pretrain(given: JobInput, settings: Settings, cuda_graph: bool) -> JobOutput:
    from wacbench.nn.devices import resolve_device, resolve_precision
    from wacbench.nn.loop import Trainer
    from wacbench.nn.rows import Rows

    pretraining = pretraining_from(settings)
    rows = Rows(given.X, resolve_device(given.device), pretraining.input_scale)
    trainer = Trainer(len(rows), rows.device, given.seed, given.monitor, cuda_graph)
    state = pretraining.run(rows, trainer).state_dict()
    facts = {
        "stages": [asdict(stage) for stage in trainer.history],
        "precision": resolve_precision(pretraining.precision, rows.device),
    }
    return JobOutput(facts, {name: tensor.cpu().numpy() for name, tensor in state.items()})


def fit(given: JobInput) -> JobOutput:
    """The estimator gets and gives what its card says."""
    X, card, estimator = given.X, given.card, given.estimator
    if card.features == "codes" and given.autoencoder:
        X = given.autoencoder.encode(X)
    X = X.astype(card.dtype or X.dtype, copy=False)
    if card.features == "dense" and scipy.sparse.issparse(X):
        X = X.toarray()
    with chdir(card.folder or "."):
        answer = estimator.fit_predict(X, **{n: getattr(given, n) for n in card.takes or ()})
    found = {"clusters": as_clusters(answer, X.shape[0])}
    if (start := getattr(estimator, card.returns.start, None)) is not None:
        found["start"] = as_clusters(start, X.shape[0])
    facts = dict(getattr(estimator, "fit_facts_", {}))
    if not card.is_bundled:
        facts |= _version_and_defaults(estimator)
    arrays = {name: in_source_order(values) for name, values in found.items()}
    return JobOutput(facts, arrays, partial(_embedding, estimator, card, X))


def outcome(output: JobOutput, n_clusters: int) -> dict[str, Any]:
    """The fields of the record of a job that has not failed."""
    fields: dict[str, Any] = {"status": "ok", "fit": output.facts}
    if (clusters := output.arrays.get("clusters")) is not None:
        sizes = np.bincount(clusters[clusters != NOISE], minlength=n_clusters)
        fields["cluster_sizes"] = sizes.tolist()
        if (in_use := np.count_nonzero(sizes)) < n_clusters:
            fields |= {"status": "collapsed", "cause": f"{in_use} of {n_clusters} clusters in use"}
    return fields


def pretraining_from(settings: Settings) -> "Pretraining":
    from wacbench.nn.pretraining import Pretraining

    return TypeAdapter(Pretraining).validate_python(settings)


def autoencoder_from(result: Result, n_features: int) -> "AutoEncoder":
    import torch

    autoencoder = pretraining_from(result.job.settings).untrained(n_features)
    autoencoder.load_state_dict({k: torch.tensor(v) for k, v in result.arrays.items()})
    return autoencoder.eval()


def _embedding(estimator: Any, card: MethodCard, X: Any) -> Any:
    rows, n_rows = getattr(estimator, card.returns.embedding, None), X.shape[0]
    if rows is None and hasattr(estimator, "transform"):
        with chdir(card.folder or "."):
            rows, n_rows = estimator.transform(X[:SNAPSHOT_ROWS]), min(n_rows, SNAPSHOT_ROWS)
    if rows is None:
        return None
    rows = rows.tocsr() if scipy.sparse.issparse(rows) else on_host(rows)
    if rows.ndim != 2 or rows.shape[0] != n_rows:
        raise ValueError(f"its shape is {rows.shape}, and not ({n_rows}, any width)")
    return rows[:SNAPSHOT_ROWS]


def _version_and_defaults(estimator: Any) -> dict[str, Any]:
    package = sys.modules[type(estimator).__module__.partition(".")[0]]
    names = constructor_parameters(type(estimator))[0]
    kept = {name: getattr(estimator, name, NotImplemented) for name in names}
    plain = (bool, int, float, str, type(None))
    return {
        "version": str(getattr(package, "__version__", "")),
        "parameters": {name: repr(v) for name, v in kept.items() if isinstance(v, plain)},
    }
