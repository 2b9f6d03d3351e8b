"""An experiment's card: the function that runs one trial, and the trials of each budget."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import NonNegativeInt, PositiveInt

from wacbench.cards.methods import BudgetName, CheckedSettings, DatasetName, MethodName, Settings
from wacbench.yaml_files import Strict, Versioned, bundled_names, bundled_path, read_model


class Choices(Strict):
    # For the method. These win over its card.
    settings: CheckedSettings = {}
    # For the experiment's function.
    options: CheckedSettings = {}


class Case(Choices):
    method: MethodName | None = None
    # A subclass of the method's class, with more settings.
    estimator: str = ""
    # The data sets that it is for, if not all.
    only: list[DatasetName] = []


class OnDataset(Choices):
    seeds: PositiveInt | None = None
    # Run only if the suite lists this data set, which not every user has.
    if_listed: bool = False


class Schedule(Choices):
    datasets: dict[DatasetName, OnDataset]
    seeds: PositiveInt = 1
    # By case. A case that is null is left out.
    cases: dict[str, Choices | None] = {}


@dataclass(frozen=True)
class Cell:
    """One case on one data set. Each of its seeds is a trial."""

    dataset: str
    case: str
    method: str | None
    estimator: str
    settings: Settings
    options: Settings
    seeds: range


class ExperimentCard(Versioned, Case):
    title: str
    # The study's functions, each as module:name. docs/development.md says what they take.
    function: str
    planning: str = ""
    scoring: str = ""
    report: str = ""
    # Raised when the function's maths changes, which retires its reference trials.
    revision: PositiveInt = 1
    first_seed: NonNegativeInt = 0
    cases: dict[str, Case] = {"all": Case()}
    # The methods whose partitions a trial sets beside the true classes. Only such a trial
    # is given the labels.
    partitions: list[MethodName] = []
    budgets: dict[BudgetName, Schedule]
    tuning: str = ""

    def cells(self, budget: str) -> Iterator[Cell]:
        schedule = self.budgets[budget]
        for dataset, there in schedule.datasets.items():
            seeds = range(self.first_seed, self.first_seed + (there.seeds or schedule.seeds))
            for name, case in self.cases.items():
                scheduled = schedule.cases.get(name, Choices())
                if scheduled is None or (case.only and dataset not in case.only):
                    continue
                layers = self, schedule, there, case, scheduled
                yield Cell(
                    dataset,
                    name,
                    case.method or self.method,
                    case.estimator or self.estimator,
                    {key: value for layer in layers for key, value in layer.settings.items()},
                    {key: value for layer in layers for key, value in layer.options.items()},
                    seeds,
                )


def experiment_names() -> list[str]:
    return bundled_names("experiments")


def experiment_card(name: str) -> ExperimentCard:
    return read_model(bundled_path("experiments", name, "experiment"), ExperimentCard)
