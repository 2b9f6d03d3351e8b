"""The jobs of a suite."""

from dataclasses import dataclass, field
from typing import Any

from wacbench.cards.methods import MethodCard
from wacbench.cards.suites import Suite
from wacbench.datasets.card import EMBEDDED, DatasetCard, dataset_card
from wacbench.datasets.store import Prepared
from wacbench.jobs.code_digest import code_digest
from wacbench.jobs.estimators import Description
from wacbench.jobs.task import Task, digest_of
from wacbench.locations import cache_folder, folder_name
from wacbench.results.job import KEY_LENGTH, Job
from wacbench.results.store import Store
from wacbench.storage import digest


@dataclass
class Plan:
    suite: Suite
    store: Store
    # The table's columns and rows.
    datasets: dict[str, DatasetCard] = field(default_factory=dict)
    methods: dict[str, MethodCard] = field(default_factory=dict)
    # By data set: the values of K to run and, with `auto`, each candidate's score.
    clusters: dict[str, list[int]] = field(default_factory=dict)
    candidates: dict[str, dict[int, float]] = field(default_factory=dict)
    # Where there are several values, a method has a row for each. By row: the method's own title.
    titles_without_k: dict[str, str] = field(default_factory=dict)
    runs: list[Job] = field(default_factory=list)
    trials: list[Job] = field(default_factory=list)
    # With the data sets of the experiments.
    data: dict[str, tuple[DatasetCard, Prepared]] = field(default_factory=dict)
    # The data that pretrained features are made from.
    sources: dict[str, tuple[DatasetCard, Prepared]] = field(default_factory=dict)
    # What was asked for and is not planned, and why.
    left_out: list[str] = field(default_factory=list)
    # By key, each after those that it reads. Methods with equal pretraining meet in one here.
    tasks: dict[str, Task] = field(default_factory=dict)

    @property
    def with_several_k(self) -> list[str]:
        return [dataset for dataset, values in self.clusters.items() if len(values) > 1]

    def dataset(self, name: str) -> DatasetCard:
        if name not in self.data:
            card = dataset_card(name)
            self.data[name] = card, prepared_data(name, card)
        card, prepared = self.data[name]
        if card.source and prepared.source:
            self.sources[name.rpartition(EMBEDDED)[0]] = card.source, prepared.source
        return card

    def add(
        self, dataset: str, seed: int, card: MethodCard, found: Description, **fields: Any
    ) -> Job:
        """A run or a trial, after its pretraining."""
        data, prepared = self.data[dataset]

        def added(card: MethodCard, steps: int, **fields: Any) -> Job:
            code = digest_of(card, fields.get("function", ""))
            recipe = data.features_digest[:KEY_LENGTH] or prepared.folder.name
            job = Job(dataset=dataset, seed=seed, data_recipe=recipe, code_digest=code, **fields)
            self.tasks[job.key] = Task(job, self.store, data, prepared, card, steps)
            return job

        shared = None
        if found.pretraining:
            shared = added(MethodCard(), found.pretraining_steps, settings=found.pretraining)
        fields.setdefault("n_clusters", data.n_classes)
        fields |= {"budget": self.suite.budget, "pretraining": shared}
        return added(card, found.steps, settings=found.settings, estimator=card.estimator, **fields)


def prepared_data(name: str, card: DatasetCard) -> Prepared:
    """Its folder is named by all that it depends on. Titles, notes and URLs are no part of that."""
    if card.source:
        return embedded_data(name, card, prepared_data(name.rpartition(EMBEDDED)[0], card.source))
    files = [file.model_dump(exclude={"urls"}) for file in card.files]
    facts = card.model_dump(include={"shape", "n_classes", "class_sizes", "options"})
    code = code_digest(card.reader_module, "wacbench.datasets.shuffling")
    return Prepared(cache_folder() / "prepared" / name / digest([files, facts, code])[:KEY_LENGTH])


def embedded_data(name: str, card: DatasetCard, source: Prepared) -> Prepared:
    assert card.encoder
    recipe = digest(
        [source.folder.name, card.encoder.recipe, code_digest("wacbench.datasets.encoders")]
    )
    return Prepared(cache_folder() / "embedded" / folder_name(name) / recipe[:KEY_LENGTH], source)
