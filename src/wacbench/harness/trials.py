"""One trial of an experiment: what its function is given, and what it leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from wacbench.errors import DamagedFileError
from wacbench.harness.plan import TrialJob
from wacbench.harness.provenance import Provenance
from wacbench.harness.records import read_companion, write_companion
from wacbench.storage import Arrays, Format, read_json, write_json

if TYPE_CHECKING:
    from wacbench.nn.autoencoder import AutoEncoder
    from wacbench.nn.monitor import Monitor

TRIAL = Format("trial", 1)
ARRAYS_NAME = "arrays.npz"
TRUE_CLASSES = "true classes"


@dataclass(frozen=True)
class Given:
    # Shuffled, as every method gets them.
    X: Any
    n_clusters: int
    seed: int
    device: str
    monitor: "Monitor"
    estimator: Any = None
    autoencoder: "AutoEncoder | None" = None
    # By name, in the order of X.
    partitions: Mapping[str, NDArray[Any]] = field(default_factory=dict)

    def fitted(self) -> Any:
        offered = {"autoencoder": self.autoencoder, "monitor": self.monitor}
        return self.estimator.fit(self.X, **offered if self.autoencoder else {})


@dataclass(frozen=True)
class Found:
    """docs/development.md names the arrays that are scored against the labels afterwards."""

    facts: dict[str, Any] = field(default_factory=dict)
    arrays: Arrays = field(default_factory=dict)


class TrialRecord(BaseModel):
    job: TrialJob
    status: Literal["ok", "failed"]
    cause: str = ""
    data_digest: str
    arrays_digest: str | None = None
    facts: dict[str, Any] = {}
    seconds: float
    cpu_seconds: float
    provenance: Provenance
    # Only in the reference, whose findings must be rebuilt without the data.
    scores: dict[str, Any] = {}


def call(job: TrialJob, given: Given) -> Found:
    module, _, name = job.function.partition(":")
    found: Found = getattr(import_module(module), name)(given, **job.options)
    return found


def write_trial(path: Path, record: TrialRecord, arrays: Arrays) -> None:
    stored = write_companion(path.with_name(ARRAYS_NAME), arrays)
    write_json(path, TRIAL, record.model_dump(mode="json") | {"arrays_digest": stored})


def read_trial(path: Path) -> tuple[TrialRecord, Arrays]:
    try:
        record = TrialRecord(**read_json(path, TRIAL))
    except ValidationError as error:
        raise DamagedFileError(path, "it is not a complete record") from error
    return record, read_companion(path.with_name(ARRAYS_NAME), record.arrays_digest)


def current_trial(path: Path, job: TrialJob, data_digest: str | None) -> tuple[TrialRecord, Arrays]:
    """The stored trial, if it is whole and is really this job's, on this data."""
    record, arrays = read_trial(path)
    if record.job != job:
        raise DamagedFileError(path, "it is another trial's")
    if data_digest not in (None, record.data_digest):
        raise DamagedFileError(path, "it was made from other data")
    return record, arrays
