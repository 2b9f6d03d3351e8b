"""Chooses one setting of one method on held-out rows, seed by seed, and reports the picks."""

from pathlib import Path
from typing import Any

from wacbench.cards.suites import load_suite
from wacbench.engine.messages import say
from wacbench.errors import WacbenchError
from wacbench.jobs.estimators import build
from wacbench.planning.planner import make_plan
from wacbench.planning.user_methods import require_usable, single_method
from wacbench.storage import refuse_overwriting


def select_setting(
    data: str,
    method: str,
    setting: str,
    candidates: list[Any],
    held_out: float,
    out: Path,
    options: dict[str, Any],
) -> None:
    """`options` are keys of a suite, with its budget among them."""
    from wacbench.datasets.own.options import format_of
    from wacbench.report.selection import write_selection
    from wacbench.selection import select as select_value

    card = single_method(method, options["budget"])
    if setting == "n_clusters" and format_of(data):
        # Reading a file without labels takes some K.
        options["clusters"] = 2
    suite = load_suite("cpu", {"datasets": [data], "methods": [method]} | options)
    refuse_overwriting([out / "selection.csv"], [data, suite.labels])
    plan = make_plan(suite, out)
    ((name, data_card),) = plan.datasets.items()
    require_usable(method, card, data_card)
    if data_card.reader == "own":
        say(data_card.summary)
    settings = card.settings_for(suite.budget, name, data_card)
    if setting != "n_clusters":
        candidates = [getattr(build(card, {setting: v}), setting) for v in candidates]
    estimator = build(card, settings, n_clusters=data_card.n_classes, device=suite.device)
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
