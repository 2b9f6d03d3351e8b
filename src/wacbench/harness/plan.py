"""Turns a suite into jobs. A job's folder is named by a key over all that its result depends on."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from wacbench.datasets.card import DatasetCard, dataset_card
from wacbench.datasets.store import Prepared
from wacbench.errors import WacbenchError
from wacbench.harness.cards import MethodCard, Settings, method_card
from wacbench.harness.code_digest import code_digest
from wacbench.harness.estimators import check_setting_names, describe, estimator_digest
from wacbench.harness.suites import Suite
from wacbench.locations import cache_folder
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

    def current_code_digest(self) -> str:
        raise NotImplementedError


class PretrainJob(Job):
    result_name = "autoencoder.safetensors"

    @property
    def folder(self) -> Path:
        return Path("autoencoders", self.dataset, f"seed-{self.seed}", self.key)

    def current_code_digest(self) -> str:
        return code_digest(PRETRAINING_MODULE)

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

    @property
    def folder(self) -> Path:
        return Path("runs", self.dataset, self.method, f"seed-{self.seed}", self.key)

    def current_code_digest(self) -> str:
        return estimator_digest(self.estimator)

    def __str__(self) -> str:
        return f"{self.dataset} {self.method} seed {self.seed}"


@dataclass
class Plan:
    out: Path
    suite: Suite
    datasets: dict[str, DatasetCard]
    methods: dict[str, MethodCard]
    prepared: dict[str, Prepared]
    fits: list[FitJob] = field(default_factory=list)
    # The most training steps that each job may take, by key.
    steps: dict[str, int] = field(default_factory=dict)

    @cached_property
    def jobs(self) -> dict[str, Job]:
        """By key. Methods whose pretraining settings agree meet in one job here."""
        return {job.key: job for fit in self.fits for job in (fit.pretraining, fit) if job}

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
            facts["steps"],
        )


def data_recipe(card: DatasetCard) -> str:
    """A digest of all that prepared data depends on. Titles, notes and URLs are no part of it."""
    files = [file.model_dump(exclude={"urls"}) for file in card.files]
    facts = card.model_dump(include={"shape", "n_classes", "class_sizes", "options"})
    code = code_digest(card.reader_module, "wacbench.datasets.shuffling")
    return digest([files, facts, code])[:KEY_LENGTH]


def prepared_data(name: str, card: DatasetCard) -> Prepared:
    return Prepared(cache_folder() / "prepared" / name / data_recipe(card))


def make_plan(suite: Suite, out: Path) -> Plan:
    datasets = {name: dataset_card(name) for name in suite.datasets}
    methods = {name: method_card(name) for name in suite.methods}
    prepared = {name: prepared_data(name, card) for name, card in datasets.items()}
    plan = Plan(out.resolve(), suite, datasets, methods, prepared)
    for dataset in datasets:
        for method in methods:
            try:
                _add_runs(plan, dataset, method)
            except WacbenchError as error:
                raise WacbenchError(f"the settings of {method}: {error}") from error
    return plan


def _add_runs(plan: Plan, dataset: str, method: str) -> None:
    suite, data, card = plan.suite, plan.datasets[dataset], plan.methods[method]
    settings = card.settings_for(suite.budget, dataset, data.kind) | suite.settings.get(method, {})
    description = describe(card.estimator, settings, data.shape[0])
    for layer in card.all_layers():
        check_setting_names(layer, description.settings)

    recipe, code = data_recipe(data), estimator_digest(card.estimator)
    pretraining_code = code_digest(PRETRAINING_MODULE)
    for seed in suite.seed_range:
        common: dict[str, Any] = {"dataset": dataset, "seed": seed, "data_recipe": recipe}
        pretraining = None
        if description.pretraining:
            pretraining = PretrainJob(
                **common, code_digest=pretraining_code, settings=description.pretraining
            )
            plan.steps[pretraining.key] = description.pretraining_steps
        fit = FitJob(
            **common,
            code_digest=code,
            settings=description.settings,
            method=method,
            budget=suite.budget,
            estimator=card.estimator,
            revision=card.revision,
            n_clusters=data.n_classes,
            pretraining=pretraining,
        )
        plan.fits.append(fit)
        plan.steps[fit.key] = description.steps
