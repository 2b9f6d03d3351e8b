"""A suite: which data sets, methods and seeds to run, and at which budget."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from wacbench.harness.cards import BudgetName, DatasetName, MethodName, Settings
from wacbench.yaml_files import Versioned, bundled_path, read_model, validated

MAX_SEEDS = 1000


class Suite(Versioned):
    datasets: list[DatasetName] = Field(min_length=1)
    methods: list[MethodName] = Field(min_length=1)
    # So many seeds, counted from `first_seed`.
    seeds: int = Field(ge=1, le=MAX_SEEDS)
    first_seed: NonNegativeInt = Field(default=0, le=2**31)
    budget: BudgetName
    # By method. These win over the cards.
    settings: dict[MethodName, Settings] = {}
    device: str = Field(default="auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    cuda_graph: bool = False
    jobs_per_gpu: PositiveInt = 4

    @field_validator("datasets", "methods", mode="before")
    @classmethod
    def _names(cls, names: Any) -> Any:
        """A list, or the comma-separated text of a flag."""
        if isinstance(names, str):
            names = split_names(names)
        return list(dict.fromkeys(map(str, names))) if isinstance(names, list) else names

    @property
    def seed_range(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)


def split_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def suite_path(name_or_path: str) -> Path:
    if Path(name_or_path).suffix.lower() in (".yaml", ".yml"):
        return Path(name_or_path)
    return bundled_path("config", name_or_path, "suite")


def load_suite(name_or_path: str, overrides: Mapping[str, Any]) -> Suite:
    suite = read_model(suite_path(name_or_path), Suite)
    return validated(Suite, suite.model_dump() | dict(overrides), "the options")
