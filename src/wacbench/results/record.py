"""What a finished job leaves behind: a record of how it was made, and its arrays."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from wacbench.results.job import Job
from wacbench.results.provenance import Provenance
from wacbench.storage import Arrays


class Record(BaseModel):
    job: Job
    status: Literal["ok", "collapsed", "failed"]
    cause: str = ""
    source: Literal["run", "reference", "elsewhere"] = "run"
    data_digest: str
    # For a user's file, how it was read. For pretrained features, the model and its revision.
    data_notes: list[str] = []
    # For a trial that compares partitions: of the labels, and of any runs from the reference.
    compared_digest: str = ""
    # The fingerprint of each file that it or its inputs read: see jobs/fingerprints.py.
    code: dict[str, str] = {}
    # In seconds, if it failed by running past that.
    time_limit: float | None = None
    predictions_digest: str | None = None
    cluster_sizes: list[int] = []
    # Steps taken, why the fit stopped, its stages, the precision used; or a trial's measurements.
    fit: dict[str, Any] = {}
    # The same for the shared auto-encoder, with its time and provenance.
    pretraining: dict[str, Any] = {}
    fit_seconds: float
    fit_cpu_seconds: float
    provenance: Provenance
    # Stored only in the reference, whose tables must be rebuilt without the data.
    scores: dict[str, Any] = {}

    @property
    def seconds(self) -> float:
        """With the whole pretraining, even where other methods shared it."""
        return self.fit_seconds + float(self.pretraining.get("seconds", 0))

    @property
    def cpu_seconds(self) -> float:
        return self.fit_cpu_seconds + float(self.pretraining.get("cpu_seconds", 0))


@dataclass(frozen=True)
class Result:
    record: Record
    # Predictions are in the source's row order. A job that failed has no arrays.
    arrays: Arrays

    @property
    def job(self) -> Job:
        return self.record.job

    @property
    def facts(self) -> dict[str, Any]:
        return self.record.fit

    @property
    def scores(self) -> dict[str, Any]:
        return self.record.scores

    def updated(self, **fields: Any) -> "Result":
        return Result(self.record.model_copy(update=fields), self.arrays)
