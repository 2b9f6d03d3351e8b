"""`wacbench select`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from wacbench.cli.options import (
    Budget,
    Device,
    content_options,
    given,
    layout_options,
    with_options,
)
from wacbench.engine.selecting import select_setting
from wacbench.errors import WacbenchError
from wacbench.yaml_files import parse_list

MAX_VALUES = 100


@with_options(content_options, layout_options)
def select(
    data: Annotated[str, typer.Argument(help="A data set's name, or your own file.")],
    values: Annotated[str, typer.Option(help="A range, or a comma-separated list.")] = "2-10",
    setting: Annotated[str, typer.Option(help="The setting to choose.")] = "n_clusters",
    method: Annotated[str, typer.Option(help="A bundled method, or a card of one.")] = "diwac",
    held_out: Annotated[float, typer.Option(help="The share of rows kept for scoring.")] = 0.2,
    seeds: Annotated[int, typer.Option(help="Each has its own split.")] = 1,
    first_seed: int = 0,
    budget: Budget = "cpu",
    device: Device = "auto",
    out: Annotated[Path, typer.Option(help="For the scores and the plot.")] = Path(
        "results/select"
    ),
    **options: Any,
) -> None:
    """Choose K, or another setting, on held-out rows. Labels play no part."""
    options |= {
        "seeds": seeds,
        "first_seed": first_seed,
        "budget": budget or "cpu",
        "device": device,
    }
    select_setting(data, method, setting, _parsed(values), held_out, out, given(options))


def _parsed(text: str) -> list[Any]:
    span = re.fullmatch(r"\s*(\d{1,9})\s*(?:-|\.\.)\s*(\d{1,9})\s*", text)
    values = range(int(span[1]), int(span[2]) + 1) if span else parse_list(text)
    if len(values) > MAX_VALUES:
        raise WacbenchError(f"--values has {len(values):,} values, and the limit is {MAX_VALUES}")
    return list(values)
