"""The gate's expectations, or a user's baseline: a line for each figure, to read well as a diff."""

from pathlib import Path
from typing import Any, Literal

from wacbench.gate.paired import Runs
from wacbench.gate.signals import Signal
from wacbench.storage import write_text
from wacbench.yaml_files import Strict, as_yaml

HEADER = "# Written by `wacbench check --update`. Scores are in points, seed by seed.\n"


class Expectations(Strict):
    # Version 1 has no runs. It has each cell's means among its signals.
    format: Literal[1, 2] = 1
    revisions: dict[str, int] = {}
    # In a user's baseline: the budget, seeds, methods and data that it holds for.
    made_for: dict[str, Any] = {}
    signals: dict[str, Signal] = {}
    # By "data set/method".
    runs: dict[str, Runs] = {}


def write_expectations(path: Path, **sections: Any) -> None:
    stored = Expectations(format=2, **sections).model_dump(exclude_defaults=True)
    in_order = {name: dict(sorted(stored[name].items())) for name in sections if name in stored}
    write_text(path, HEADER + as_yaml({"format": stored["format"]} | in_order))
