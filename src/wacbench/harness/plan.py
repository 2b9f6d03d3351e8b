"""The jobs of a suite. A job's folder is named by a key over all that its result depends on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from wacbench.datasets.card import DatasetCard
from wacbench.datasets.store import Prepared
from wacbench.harness.cards import MethodCard, Settings
from wacbench.harness.suites import Suite
from wacbench.locations import folder_name
from wacbench.storage import Format, digest, read_json, write_json

PLAN = Format("plan", 1)
KEY_LENGTH = 16
PRETRAINING_MODULE = "wacbench.nn.pretraining"


class Job(BaseModel):
    """Every field is a part of the key."""

    model_config = ConfigDict(frozen=True)
    result_name: ClassVar[str]

    dataset: str
    seed: int
    data_recipe: str
    code_digest: str
    settings: Settings

    @cached_property
    def key(self) -> str:
        return digest(self.model_dump())[:KEY_LENGTH]

    @property
    def folder(self) -> Path:
        raise NotImplementedError

    @property
    def needs(self) -> Sequence["Job"]:
        """The jobs whose results it reads."""
        return []

    def with_needs(self) -> Iterator["Job"]:
        for needed in self.needs:
            yield from needed.with_needs()
        yield self


class PretrainJob(Job):
    result_name = "autoencoder.safetensors"

    @property
    def folder(self) -> Path:
        return Path("autoencoders", folder_name(self.dataset), f"seed-{self.seed}", self.key)

    def __str__(self) -> str:
        return f"{self.dataset} pretraining seed {self.seed}"


class FitJob(Job):
    result_name = "record.json"

    method: str
    budget: str
    estimator: str
    revision: int
    n_clusters: int
    pretraining: PretrainJob | None
    # The form in which a user's class gets the rows.
    features: str = "stored"
    dtype: str = "float32"

    @property
    def folder(self) -> Path:
        names = map(folder_name, (self.dataset, self.method))
        return Path("runs", *names, f"seed-{self.seed}", self.key)

    @property
    def needs(self) -> Sequence[Job]:
        return [self.pretraining] if self.pretraining else []

    def __str__(self) -> str:
        return f"{self.dataset} {self.method} seed {self.seed}"


class TrialJob(Job):
    result_name = "trial.json"

    experiment: str
    case: str
    budget: str
    function: str
    options: Settings
    estimator: str
    # The experiment's and, if it has one, its method's.
    revision: list[int]
    n_clusters: int
    pretraining: PretrainJob | None
    partitions: list[FitJob]

    @property
    def folder(self) -> Path:
        return Path(
            "trials", self.experiment, self.dataset, self.case, f"seed-{self.seed}", self.key
        )

    @property
    def needs(self) -> Sequence[Job]:
        return [self.pretraining] if self.pretraining else self.partitions

    def __str__(self) -> str:
        return f"{self.experiment} on {self.dataset}, {self.case}, seed {self.seed}"


@dataclass
class Plan:
    out: Path
    suite: Suite
    datasets: dict[str, DatasetCard]
    methods: dict[str, MethodCard]
    prepared: dict[str, Prepared]
    fits: list[FitJob] = field(default_factory=list)
    trials: list[TrialJob] = field(default_factory=list)
    # The names in the table. Experiments may bring more data sets and methods.
    tabled: dict[str, list[str]] = field(default_factory=dict)
    # The most training steps that each job may take, by key.
    steps: dict[str, int] = field(default_factory=dict)

    @cached_property
    def jobs(self) -> dict[str, Job]:
        """By key. Methods whose pretraining settings agree meet in one job here."""
        return {job.key: job for last in [*self.fits, *self.trials] for job in last.with_needs()}

    def table_only(self) -> "Plan":
        return replace(
            self,
            datasets={name: self.datasets[name] for name in self.tabled["datasets"]},
            prepared={name: self.prepared[name] for name in self.tabled["datasets"]},
            methods={name: self.methods[name] for name in self.tabled["methods"]},
            trials=[],
        )

    def has_network(self, job: Job) -> bool:
        return not isinstance(job, FitJob) or bool(job.pretraining or self.steps[job.key])

    def dataset_in(self, folder: str) -> str:
        return next(name for name in self.datasets if folder_name(name) == folder)

    def result_path(self, job: Job) -> Path:
        return self.out / job.folder / job.result_name

    def save(self, path: Path) -> None:
        facts = {
            "out": str(self.out),
            "suite": self.suite.model_dump(mode="json"),
            "datasets": {name: card.model_dump() for name, card in self.datasets.items()},
            "methods": {
                name: card.model_dump(by_alias=True) for name, card in self.methods.items()
            },
            "prepared": {name: str(prepared.folder) for name, prepared in self.prepared.items()},
            "fits": [fit.model_dump() for fit in self.fits],
            "trials": [trial.model_dump() for trial in self.trials],
            "tabled": self.tabled,
            "steps": self.steps,
        }
        write_json(path, PLAN, facts)

    @classmethod
    def load(cls, path: Path) -> "Plan":
        facts = read_json(path, PLAN)
        return cls(
            Path(facts["out"]),
            Suite(**facts["suite"]),
            {name: DatasetCard(**card) for name, card in facts["datasets"].items()},
            {name: MethodCard(**card) for name, card in facts["methods"].items()},
            {name: Prepared(Path(folder)) for name, folder in facts["prepared"].items()},
            [FitJob(**fit) for fit in facts["fits"]],
            [TrialJob(**trial) for trial in facts["trials"]],
            facts["tabled"],
            facts["steps"],
        )
