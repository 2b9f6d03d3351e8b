"""A suite: which data sets, methods and seeds to run, and at which budget."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from wacbench.cards.clusters import DataOptions
from wacbench.cards.experiments import experiment_names
from wacbench.cards.methods import (
    AnyDataset,
    AnyMethod,
    BudgetName,
    CheckedSettings,
    MethodCard,
    MethodName,
    is_card_file,
    method_names,
)
from wacbench.cards.published import Assertion, Figures, MetricName
from wacbench.datasets.card import encoder_cards
from wacbench.datasets.own.options import format_of
from wacbench.errors import WacbenchError, naming, unknown_name
from wacbench.yaml_files import FROM_TEXT, Versioned, bundled_path, read_model, validated

MAX_SEEDS = MAX_CONFIGURATIONS = 1000
SECONDS_IN = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
# Linux cannot wait for much longer in one call.
MAX_SECONDS = 20 * SECONDS_IN["d"]


def _seconds(duration: Any) -> float:
    found = re.fullmatch(r"(\d+\.?\d*|\.\d+) *([a-z]*)", str(duration).strip().lower())
    if not found or found[2] not in SECONDS_IN:
        raise ValueError(f"give seconds, or a time such as 90s, 30m or 2h, not {duration!r}")
    return float(found[1]) * SECONDS_IN[found[2]]


class Suite(Versioned, DataOptions):
    """Its file options are for all of the user's files, and `files` overrides them for one."""

    datasets: Annotated[list[AnyDataset], FROM_TEXT] = []
    # Cards without a file, by name. They follow `methods`, unless that lists them.
    variants: dict[str, MethodCard] = {}
    methods: Annotated[list[AnyMethod], FROM_TEXT] = []
    experiments: Annotated[list[str], FROM_TEXT] = []
    # So many seeds, counted from `first_seed`.
    seeds: int = Field(default=1, ge=1, le=MAX_SEEDS)
    first_seed: NonNegativeInt = Field(default=0, le=2**31)
    budget: BudgetName
    # By method. These win over the cards.
    settings: dict[AnyMethod, CheckedSettings] = {}
    files: dict[str, DataOptions] = {}
    # Pretrained models. Each data set is embedded by the first that suits it, or else left out.
    features: Annotated[list[str], FROM_TEXT] = []
    # The scores that get a table.
    metrics: Annotated[list[MetricName], FROM_TEXT] = []
    # A row of the table. Further tables give each other row as its difference from that one.
    difference_from: str = ""
    # Of training and of the embeddings. None draws them except in a leaderboard or a search.
    figures: bool | None = None
    projection: Literal["pca", "tsne"] = "pca"
    leaderboard: bool = False
    # Makes it a search: so many configurations of each method are tried, and the best is kept.
    tune: int | None = Field(default=None, ge=2, le=MAX_CONFIGURATIONS)
    with_reference: bool = False
    # In the table with the reference's runs, and never trained.
    reference_methods: list[MethodName] = []
    check: bool = True
    device: str = Field(default="auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    cuda_graph: bool = False
    jobs_per_gpu: PositiveInt = 4
    # The most that a job asks of a cluster. A longer one goes on from its checkpoint.
    max_job_minutes: PositiveInt = 720
    # For each job, in seconds. One that runs past it is a failed run.
    time_limit: Annotated[float, BeforeValidator(_seconds), Field(gt=0, le=MAX_SECONDS)] | None = (
        None
    )
    retry_failed: bool = False
    # Lists of methods, each finished before the next. Those in no list come last.
    stages: list[Annotated[list[str], FROM_TEXT]] = []

    # With figures or claims it is a paper. docs/papers.md explains these.
    citation: str = ""
    # By method.
    published: dict[str, Figures] = {}
    published_where: str = ""
    published_note: str = ""
    claims: list[Assertion] = []

    @field_validator("variants")
    @classmethod
    def _new_names(cls, variants: dict[str, MethodCard]) -> dict[str, MethodCard]:
        for name in variants:
            if name in method_names() or not name.strip():
                raise ValueError(f"{name!r} cannot name a variant: give it a name of its own")
        return variants

    @field_validator("experiments")
    @classmethod
    def _known_experiments(cls, names: list[str]) -> list[str]:
        known = experiment_names() if names else []
        for name in names:
            if name not in (*known, "all"):
                raise ValueError(unknown_name("experiment", name, [*known, "all"]))
        return known if "all" in names else names

    @field_validator("features")
    @classmethod
    def _known_encoders(cls, names: list[str]) -> list[str]:
        """By a card's name or by its model's, in any letter case."""
        cards = encoder_cards() if names else {}
        known = {card.model.lower(): name for name, card in cards.items()} | {n: n for n in cards}
        if unknown := [name for name in names if name.lower() not in known]:
            raise ValueError(unknown_name("model", unknown[0], cards))
        return [known[name.lower()] for name in names]

    @model_validator(mode="after")
    def _has_work(self) -> Self:
        if self.datasets or self.methods or not self.experiments:
            for key, names in (
                ("datasets", self.datasets),
                ("methods", self.methods or self.variants),
            ):
                if not names:
                    raise ValueError(f"{key}: name at least one")
            if "seeds" not in self.model_fields_set:
                raise ValueError("seeds: say how many")
        return self

    @property
    def is_paper(self) -> bool:
        return bool(self.published or self.claims)

    @property
    def published_scores(self) -> list[str]:
        """Those that it has figures or claims of."""
        cells = [by_score for figures in self.published.values() for by_score in figures.values()]
        scores = [score for by_score in cells for score in by_score]
        return list(dict.fromkeys([*scores, *(claim.score for claim in self.claims)]))

    @property
    def needs_a_gpu(self) -> bool:
        """On a CPU the paper budget would take months, so that must be asked for."""
        return self.device.startswith("cuda") or (self.device, self.budget) == ("auto", "paper")

    @property
    def draws_figures(self) -> bool:
        return not (self.leaderboard or self.tune) if self.figures is None else self.figures

    @property
    def own_files(self) -> list[str]:
        return [name for name in self.datasets if format_of(name)]

    def options_for(self, file: str) -> DataOptions:
        specific = self.files.get(file, DataOptions()).model_dump(exclude_unset=True)
        return DataOptions(**self.model_dump(include=set(DataOptions.model_fields)) | specific)

    @property
    def seed_range(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)


def suite_path(name_or_path: str) -> Path:
    if is_card_file(name_or_path):
        return Path(name_or_path)
    return bundled_path("config", name_or_path, "suite")


def load_suite(name_or_path: str, overrides: Mapping[str, Any]) -> Suite:
    suite = read_model(suite_path(name_or_path), Suite)
    with naming(name_or_path):
        _check_paper(suite)
    keys = suite.model_dump(exclude_unset=True, by_alias=True)
    if suite.variants:
        keys["methods"] = [*suite.methods, *suite.variants]
    # Asking for a part of the table leaves the experiments out, and the other way round.
    if overrides.keys() & {"datasets", "methods"}:
        keys |= {"experiments": []}
    elif overrides.get("experiments"):
        keys |= {"datasets": [], "methods": []}
    chosen = validated(Suite, keys | dict(overrides), "the options")
    if chosen.datasets and not chosen.methods:
        raise WacbenchError("the options: methods: name at least one")
    if suite.own_files and not chosen.own_files and "clusters" not in overrides:
        chosen = chosen.model_copy(update={"clusters": None})
    if any(
        key in overrides and getattr(chosen, key) != getattr(suite, key)
        for key in ("clusters", "features")
    ):
        # Its figures are for another K, or for other features.
        chosen = chosen.model_copy(update={"published": {}, "claims": []})
    if chosen.leaderboard and chosen.with_reference:
        rivals = [name for name in suite.methods if name in method_names()]
        others = [name for name in rivals if name not in chosen.methods]
        chosen = chosen.model_copy(update={"reference_methods": others})
    # A suite's options for its own files may outlast flags that narrow it to other data.
    asked = {*overrides, *([] if suite.own_files else suite.model_fields_set)}
    if not chosen.own_files and (
        idle := sorted(DataOptions.model_fields.keys() & asked - {"clusters"})
    ):
        raise WacbenchError(f"{idle[0]} is for your own files, and no data set is one")
    for what, names, known in (
        ("file", chosen.files, [*suite.own_files, *chosen.own_files]),
        (
            "method",
            chosen.settings,
            [*suite.methods, *suite.variants, *chosen.methods, *method_names()],
        ),
    ):
        if unknown := [name for name in names if name not in known]:
            raise WacbenchError(f"{name_or_path}: {unknown_name(what, unknown[0], known)}")
    return chosen


def _check_paper(suite: Suite) -> None:
    """Before flags narrow it: whatever it says of a method or a data set, it must list them."""
    methods = [*suite.published, *(name for stage in suite.stages for name in stage)]
    datasets = [name for figures in suite.published.values() for name in figures]
    for claim in suite.claims:
        methods += [claim.method, *claim.others]
        datasets += [*claim.datasets, *(claim.by if isinstance(claim.by, dict) else ())]
    for what, names, listed in (
        ("method", methods, [*suite.methods, *suite.variants]),
        ("data set", datasets, suite.datasets),
    ):
        known = {*listed, *(Path(name).name for name in listed)}
        # A row of a grid has its point in brackets. Planning checks those.
        rows = tuple(f"{name} (" for name in known if what == "method")
        if unknown := [name for name in names if name not in known and not name.startswith(rows)]:
            raise WacbenchError(f"it does not list this: {unknown_name(what, unknown[0], listed)}")
