"""`wacbench select`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from wacbench.cards.suites import load_suite
from wacbench.cli.options import (
    Budget,
    Device,
    content_options,
    given,
    layout_options,
    with_options,
)
from wacbench.engine.messages import say
from wacbench.errors import WacbenchError
from wacbench.jobs.estimators import build
from wacbench.planning.planner import make_plan
from wacbench.planning.user_methods import require_usable, single_method
from wacbench.storage import refuse_overwriting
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
    from wacbench.datasets.own.options import format_of
    from wacbench.report.selection import write_selection
    from wacbench.selection import select as select_value

    candidates, card = _parsed(values), single_method(method, budget or "cpu")
    if setting == "n_clusters" and format_of(data):
        # Reading a file without labels takes some K.
        options["clusters"] = 2
    choices = {"datasets": [data], "methods": [method], "seeds": seeds, "first_seed": first_seed}
    suite = load_suite("cpu", given(choices | {"budget": budget, "device": device} | options))
    refuse_overwriting([out / "selection.csv"], [data, suite.labels])
    plan = make_plan(suite, out)
    ((name, data_card),) = plan.datasets.items()
    require_usable(method, card, data_card)
    if data_card.reader == "own":
        say(data_card.summary)
    settings = card.settings_for(suite.budget, name, data_card)
    if setting != "n_clusters":
        candidates = [getattr(build(card, {setting: v}), setting) for v in candidates]
    estimator = build(card, settings, n_clusters=data_card.n_classes, device=device)
    X = plan.data[name][1].ensured(data_card).features()[0]

    by_seed = {}
    for seed in suite.seed_range:
        try:
            by_seed[seed] = found = select_value(
                estimator,
                X,
                candidates,
                setting=setting,
                held_out=held_out,
                random_state=seed,
                progress=lambda value, seed=seed: say(f"seed {seed}: {setting} = {value}"),  # type: ignore[misc]
            )
        except ValueError as error:
            raise WacbenchError(str(error)) from error
        for value, cause in found.failures:
            say(f"seed {seed}: {setting} = {value} failed: {cause}")
        if found.modes not in (None, *candidates):
            say(f"seed {seed}: the density has {found.modes} peak(s), which is not among --values")
        # After every seed, so that an interruption keeps the earlier ones.
        picks = write_selection(out, by_seed)
    print(f"{picks}\n\nselection.csv and selection.png are in {out}")
    if setting == "n_clusters":
        print("These rules often miss real classes. See also `wacbench run --clusters auto`.")


def _parsed(text: str) -> list[Any]:
    span = re.fullmatch(r"\s*(\d{1,9})\s*(?:-|\.\.)\s*(\d{1,9})\s*", text)
    values = range(int(span[1]), int(span[2]) + 1) if span else parse_list(text)
    if len(values) > MAX_VALUES:
        raise WacbenchError(f"--values has {len(values):,} values, and the limit is {MAX_VALUES}")
    return list(values)
