"""The one kind of job: a pretraining, a method's run, or a trial of an experiment."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from wacbench.cards.methods import Settings
from wacbench.storage import digest

KEY_LENGTH = 16
Step = Literal["pretrain", "fit", "trial"]


class Job(BaseModel):
    """What is asked for. Every field that is given is a part of the key.

    The data and the code that a result was made from are in its record.
    """

    # Earlier formats have further fields, which their keys cover.
    model_config = ConfigDict(frozen=True, extra="allow")

    dataset: str
    seed: int
    settings: Settings

    method: str = ""
    budget: str = ""
    estimator: str = ""
    # A trial has its experiment's, and then its method's.
    revision: int | list[int] = 0
    n_clusters: int = 0
    pretraining: "Job | None" = None
    # The form in which the estimator gets the rows.
    features: str = "stored"
    dtype: str = "float32"
    # How the class is called and read: its arguments, what it takes and what it returns.
    call: dict[str, Any] = {}

    experiment: str = ""
    case: str = ""
    function: str = ""
    options: Settings = {}
    # The runs whose clusters a trial sets beside the true classes.
    partitions: list["Job"] = []

    @cached_property
    def key(self) -> str:
        return digest(self.model_dump(exclude_unset=True))[:KEY_LENGTH]

    @property
    def step(self) -> Step:
        return "trial" if self.experiment else "fit" if self.method else "pretrain"

    @property
    def inputs(self) -> list["Job"]:
        """The jobs whose results it reads."""
        return [self.pretraining] if self.pretraining else self.partitions

    def differences(self, new: "Job", defaults: Settings, exact: bool) -> Iterator[str]:
        """`defaults` has the settings added since. Only an exact match compares the call."""
        names = ("method", "budget", "estimator", "revision", "n_clusters", "function", "features")
        old_values: dict[str, Any] = defaults | self.settings | self.options
        new_values: dict[str, Any] = new.settings | new.options
        for name in (*names, "dtype"):
            old_values[name], new_values[name] = getattr(self, name), getattr(new, name)
        # A class or a function may move to another module. Its revision says if it has changed.
        for values in () if exact else (old_values, new_values):
            values |= {name: values[name].rpartition(":")[2] for name in ("estimator", "function")}
        for name in old_values | new_values:
            if old_values.get(name) != new_values.get(name):
                yield f"{name} {old_values.get(name)} -> {new_values.get(name)}"
        for name in self.call | new.call if exact else ():
            if (old_value := self.call.get(name)) != new.call.get(name):
                yield f"{name} {old_value} -> {new.call.get(name)}"

    def __str__(self) -> str:
        if self.experiment:
            return f"{self.experiment} on {self.dataset}, {self.case}, seed {self.seed}"
        return f"{self.dataset} {self.method or 'pretraining'} seed {self.seed}"
