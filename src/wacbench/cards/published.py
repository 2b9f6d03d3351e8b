"""What a paper has published: its figures, and its claims about them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveInt, model_validator

from wacbench.errors import unknown_name
from wacbench.yaml_files import Names, Strict

LABEL_FREE_METRICS = ("silhouette", "davies_bouldin", "agreement")
METRICS = ("acc", "nmi", "nmi_arithmetic", "nce", "ari", "ami", "purity", *LABEL_FREE_METRICS)
LOWER_IS_BETTER = ("nce", "davies_bouldin")


def _metric(name: Any) -> str:
    if str(name).lower() not in METRICS:
        raise ValueError(unknown_name("metric", name, METRICS))
    return str(name).lower()


MetricName = Annotated[str, BeforeValidator(_metric)]


def scale_of(score: str) -> int:
    """A table shows a score times this."""
    return 1 if score in LABEL_FREE_METRICS else 100


def points_of(score: str) -> int:
    """A difference of scores times this is in points, and above zero for the better."""
    return -100 if score in LOWER_IS_BETTER else 100


class Figure(Strict):
    """In percent, except for the scores that need no labels. A number alone is its value."""

    value: float = Field(ge=-100, le=100)
    # Its standard deviation, and over how many runs.
    sd: NonNegativeFloat | None = None
    runs: PositiveInt | None = None
    best_of: PositiveInt = 1
    # How it was scored, if not as wacbench scores, or anything else that a reader must know.
    note: str = ""
    # Set by writing "0.5%". A bare 0.5 could as well be a fraction.
    is_percent: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_a_number(cls, given: Any) -> Any:
        if isinstance(given, str):
            value, *spread = re.split("±|\\+/?-", given.replace("%", ""), maxsplit=1)
            deviation = spread[0].strip() if spread else None
            return {"value": value.strip(), "sd": deviation, "is_percent": "%" in given}
        return {"value": given} if isinstance(given, int | float) else given

    def shown(self, score: str = "acc") -> str:
        digits = 3 if score in LABEL_FREE_METRICS else 2
        text = f"{self.value:.{digits}f}"
        text += "" if self.sd is None else f" ± {self.sd:.{digits}f}"
        return text + (f" (n={self.runs})" if self.runs else "")


def _by_score(given: Any) -> Any:
    """A figure without a score's name is an accuracy."""
    return given if isinstance(given, Mapping) and "value" not in given else {"acc": given}


# One method's, by data set and then by score.
Figures = dict[str, Annotated[dict[MetricName, Figure], BeforeValidator(_by_score)]]


class Assertion(Strict):
    """That a method gains on its start, or that it beats others."""

    method: str
    # True, or the method whose published figure is that of the start.
    gains_on_start: bool | str = False
    beats: Names = []
    # By default, those on which the method has a figure, or else all.
    datasets: Names = []
    score: MetricName = "acc"
    # In points. By default it is the difference of the published figures, if there are any.
    by: Annotated[float, Field(gt=0)] | dict[str, Annotated[float, Field(gt=0)]] | None = None
    # Its place in the paper, such as "Section 4".
    where: str = ""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.gains_on_start) == bool(self.beats):
            raise ValueError("a claim needs either gains_on_start or beats")
        if self.gains_on_start and self.score != "acc":
            raise ValueError("only a start's accuracy is scored")
        return self

    @property
    def others(self) -> list[str]:
        """The methods whose published figures it is measured from."""
        return [self.gains_on_start] if isinstance(self.gains_on_start, str) else self.beats
