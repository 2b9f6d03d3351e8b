"""A method's card: its class, its settings by budget and data set, and what its paper says."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PositiveInt, field_validator

from wacbench.datasets.card import KINDS, dataset_names
from wacbench.errors import unknown_name
from wacbench.yaml_files import Strict, Versioned, bundled_names, bundled_path, read_model

BUDGETS = ("paper", "cpu", "quick")

Settings = dict[str, Any]


def method_names() -> list[str]:
    return bundled_names("methods")


def _one_of(what: str, known: Callable[[], Iterable[str]]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known():
            raise ValueError(unknown_name(what, name, known()))
        return name

    return AfterValidator(check)


BudgetName = Annotated[str, _one_of("budget", lambda: BUDGETS)]
KindName = Annotated[str, _one_of("kind of data", lambda: KINDS)]
DatasetName = Annotated[str, _one_of("data set", dataset_names)]
MethodName = Annotated[str, _one_of("method", method_names)]


class Layers(Strict):
    """Settings for all data, then for a kind of data, then for one data set. The later wins."""

    settings: Settings = {}
    kinds: dict[KindName, Settings] = {}
    datasets: dict[DatasetName, Settings] = {}

    def merged(self, dataset: str, kind: str) -> Settings:
        return self.settings | self.kinds.get(kind, {}) | self.datasets.get(dataset, {})


class SharedPart(Versioned, Layers):
    """What several cards have in common."""

    budgets: dict[BudgetName, Layers]
    departures: list[str] = []

    @field_validator("budgets")
    @classmethod
    def _has_every_budget(cls, budgets: dict[str, Layers]) -> dict[str, Layers]:
        if missing := [name for name in BUDGETS if name not in budgets]:
            raise ValueError(f"no {missing[0]!r} budget")
        return budgets


class MethodCard(SharedPart):
    title: str
    estimator: str = Field(alias="class", pattern=r"^[\w.]+:\w+$")
    # Raised when the method's maths changes, which retires its reference runs.
    revision: PositiveInt
    citation: str
    published: dict[DatasetName, float] = {}
    published_note: str = ""
    # Which settings, if any, were chosen while looking at accuracy.
    tuning: str = ""
    include: list[str] = []

    def parts(self) -> list[SharedPart]:
        paths = [bundled_path("methods/shared", name, "shared part") for name in self.include]
        return [*(read_model(path, SharedPart) for path in paths), self]

    def settings_for(self, budget: str, dataset: str, kind: str) -> Settings:
        settings: Settings = {}
        for part in self.parts():
            settings |= part.merged(dataset, kind) | part.budgets[budget].merged(dataset, kind)
        return settings

    def all_layers(self) -> list[Settings]:
        """Every mapping of settings in the card, whichever budget and data it is for."""
        return [
            settings
            for part in self.parts()
            for layers in (part, *part.budgets.values())
            for settings in (layers.settings, *layers.kinds.values(), *layers.datasets.values())
        ]


def method_card(name: str) -> MethodCard:
    return read_model(bundled_path("methods", name, "method"), MethodCard)
