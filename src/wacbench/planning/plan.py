"""The jobs of a suite."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from wacbench.cards.methods import MethodCard
from wacbench.cards.suites import Suite
from wacbench.datasets.card import EMBEDDED, DatasetCard, dataset_card
from wacbench.datasets.store import Prepared, embedded_digest
from wacbench.errors import WacbenchError
from wacbench.jobs.estimators import Description
from wacbench.jobs.fingerprints import ENCODERS, fingerprint, folder_digest
from wacbench.jobs.task import Task
from wacbench.locations import PACKAGE, cache_folder, folder_name, project_root
from wacbench.results.job import KEY_LENGTH, Job
from wacbench.results.store import Store
from wacbench.storage import digest


@cache
def project_digest() -> str:
    """Of all code and cards, as they were when this process first asked."""
    cards = [project_root() / name for name in ("methods", "datasets", "experiments", "config")]
    return folder_digest(PACKAGE, *cards)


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
    # By row: the entry of the suite's `methods` that it comes from.
    entries: dict[str, str] = field(default_factory=dict)
    # If the suite tunes: by entry, the card whose configurations are its rows.
    to_tune: dict[str, MethodCard] = field(default_factory=dict)
    # If the suite is a paper: the suite, with its figures and claims under the table's names.
    paper: Suite | None = None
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
    # Any edit to the project makes the tables again.
    project_digest: str = field(default_factory=project_digest)
    _data_digests: dict[str, str | None] = field(default_factory=dict)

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

    def data_digest(self, name: str) -> str | None:
        """Of the features as they are today. None until they can be had.

        Data that is at hand is prepared for this, since nothing else shows if it has changed.
        """
        if name not in self._data_digests:
            self._data_digests[name] = current_digest(*self.data[name])
        return self._data_digests[name]

    def add(
        self, dataset: str, seed: int, card: MethodCard, found: Description, **fields: Any
    ) -> Job:
        """A run or a trial, after its pretraining."""
        data, prepared = self.data[dataset]

        def added(card: MethodCard, steps: int, **fields: Any) -> Job:
            job = Job(dataset=dataset, seed=seed, **fields)
            self.tasks[job.key] = Task(
                job, self.store, data, prepared, card, steps, found.libraries
            )
            return job

        shared = None
        if found.pretraining:
            shared = added(MethodCard(), found.pretraining_steps, settings=found.pretraining)
        fields.setdefault("n_clusters", data.n_classes)
        fields |= {"budget": self.suite.budget, "pretraining": shared}
        fields["call"] = _call(card, data, found)
        return added(card, found.steps, settings=found.settings, estimator=card.estimator, **fields)


def current_digest(card: DatasetCard, prepared: Prepared) -> str | None:
    if card.encoder and card.source and prepared.source:
        of_source = current_digest(card.source, prepared.source)
        return of_source and embedded_digest(of_source, card.encoder)
    # A damaged file, or a source that cannot be read, is named when the plan is run.
    with suppress(WacbenchError):
        if prepared.has_other_sources(card):
            # They go first, so that they cannot stand in for a source that cannot be read.
            prepared.labels_path.unlink(missing_ok=True)
            prepared.features_path.unlink(missing_ok=True)
        if card.is_at_hand and not prepared.exists():
            prepared.prepare(card)
        return prepared.digest()
    return None


def _call(card: MethodCard, data: DatasetCard, found: Description) -> dict[str, Any]:
    """All that a card or the data decides about a class's call, besides its settings."""
    call = card.model_dump(mode="json", include={"arguments", "takes", "returns"})
    of_data = {"data_kind": data.kind, "image_shape": data.image_shape and list(data.image_shape)}
    call |= {role: of_data[role] for role in card.arguments.values() if role in of_data}
    return call | {"modules": found.modules}


@cache
def preparing_code() -> str:
    """Any edit there prepares the data again. Only data that comes out otherwise redoes runs."""
    return folder_digest(PACKAGE / "datasets")


def prepared_data(name: str, card: DatasetCard) -> Prepared:
    """Its folder is named by all that it depends on. Titles, notes and URLs are no part of that."""
    if card.source:
        return embedded_data(name, card, prepared_data(name.rpartition(EMBEDDED)[0], card.source))
    files = [file.model_dump(exclude={"urls"}) for file in card.files]
    facts = card.model_dump(include={"reader", "shape", "n_classes", "class_sizes", "options"})
    recipe = digest([files, facts, preparing_code()])
    return Prepared(cache_folder() / "prepared" / name / recipe[:KEY_LENGTH])


def embedded_data(name: str, card: DatasetCard, source: Prepared) -> Prepared:
    assert card.encoder
    recipe = digest([source.folder.name, card.encoder.recipe])
    folder = cache_folder() / "embedded" / folder_name(name) / recipe[:KEY_LENGTH]
    return Prepared(folder, source, fingerprint(ENCODERS))
