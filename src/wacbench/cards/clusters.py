"""The key `clusters` of a suite: one K, several to compare, or "auto"."""

import re
from typing import Annotated, Any, Final, Literal

from pydantic import BeforeValidator, TypeAdapter, ValidationError

from wacbench.datasets.own.limits import MAX_CLUSTERS
from wacbench.datasets.own.options import FileOptions

AUTO: Final = "auto"
MAX_VALUES = 50


def _parsed(given: Any) -> Any:
    if given is None or str(given).strip().lower() == AUTO:
        return given and AUTO
    values = given if isinstance(given, list | tuple) else str(given).split(",")
    if span := re.fullmatch(r"\s*(\d{1,4})\s*-\s*(\d{1,4})\s*", str(given)):
        values = list(range(int(span[1]), int(span[2]) + 1))
    try:
        found = sorted(TypeAdapter(set[int]).validate_python(values))
    except ValidationError:
        found = []
    if not found or found[0] < 2 or found[-1] > MAX_CLUSTERS or len(found) > MAX_VALUES:
        raise ValueError(
            f"give a number from 2 to {MAX_CLUSTERS:,}, up to {MAX_VALUES} of them as in 4,6,8 or "
            f"4-8, or auto; not {given!r}"
        )
    return found


class DataOptions(FileOptions):
    """A reader needs only some K, to describe the file. Planning deals with the choice."""

    clusters: Annotated[list[int] | Literal["auto"] | None, BeforeValidator(_parsed)] = None  # type: ignore[assignment]

    def for_reading(self) -> FileOptions:
        least = 2 if self.clusters == AUTO else self.clusters and self.clusters[0]
        options = self.model_dump(include=set(FileOptions.model_fields))
        return FileOptions.model_validate(options | {"clusters": least})
