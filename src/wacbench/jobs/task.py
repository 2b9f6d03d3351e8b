"""A job with all that it takes to run it, and the files that it reads and writes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wacbench.cards.methods import MethodCard
from wacbench.datasets.card import DatasetCard
from wacbench.datasets.store import Prepared, read_labels
from wacbench.results.job import Job
from wacbench.results.store import Store
from wacbench.storage import digest, file_digest

PRETRAINING_MODULE = "wacbench.nn.pretraining"


@dataclass(frozen=True)
class Files:
    features: Path
    result: Path
    log: Path
    # The results of `Job.inputs`, in their order.
    inputs: list[Path] = field(default_factory=list)
    # Only for a trial that compares partitions.
    labels: Path | None = None

    @property
    def checkpoints(self) -> Path:
        return self.result.with_name("checkpoints")

    @property
    def journal(self) -> Path:
        """It says which code made the checkpoints, and goes when they go."""
        return self.checkpoints / "files-read.jsonl"


@dataclass(frozen=True)
class Task:
    job: Job
    store: Store
    data: DatasetCard
    prepared: Prepared
    card: MethodCard
    # The most that it may take.
    steps: int
    # What a user's class imports that the fork server can safely import for it.
    libraries: list[str] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.store.path(self.job)

    @property
    def files(self) -> Files:
        return Files(
            features=self.prepared.features_path,
            result=self.path,
            log=self.path.with_name("job.log"),
            inputs=[self.store.path(job) for job in self.job.inputs],
            labels=self.prepared.labels_path if self.job.partitions else None,
        )

    @property
    def code_folder(self) -> str:
        """From where a user's files are counted. Empty for a bundled class."""
        return "" if self.card.is_bundled else self.card.folder

    @property
    def trains_a_network(self) -> bool:
        return bool(self.job.step != "fit" or self.job.pretraining or self.steps)

    @property
    def can_use_a_gpu(self) -> bool:
        return self.trains_a_network or "device" in self.card.arguments.values()

    def compared_digest(self) -> str:
        """Of the labels that a trial compares, of which runs it lacks since they failed, and of
        any runs from the reference."""
        if not (runs := self.job.partitions):
            return ""
        failed = [self.store.read(run, None).record.status == "failed" for run in runs]
        borrowed = [
            file_digest(self.store.path(run)) for run in runs if run.key in self.store.borrowed
        ]
        return digest([failed, borrowed], {"labels": read_labels(self.prepared.labels_path)[0]})

    def estimator(self, device: str, cuda_graph: bool = False) -> Any:
        from wacbench.jobs.estimators import build

        job, data = self.job, self.data
        supplied: dict[str, Any] = {"data_kind": data.kind, "image_shape": data.image_shape}
        supplied |= {"n_clusters": job.n_clusters, "seed": job.seed, "cuda_graph": cuda_graph}
        supplied["device"] = device
        return build(self.card, job.settings, **supplied) if job.estimator else None


def modules_of(job: Job) -> list[str]:
    """Of its function and its class."""
    paths = filter(None, (job.function, job.estimator))
    return [path.partition(":")[0] for path in paths] or [PRETRAINING_MODULE]
