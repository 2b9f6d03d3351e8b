"""From a command's options to its plan."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wacbench.cards.methods import BUDGETS, is_card_file
from wacbench.cards.suites import Suite, load_suite
from wacbench.errors import WacbenchError, unknown_name
from wacbench.planning.plan import Plan
from wacbench.planning.planner import make_plan
from wacbench.report.paths import all_paths
from wacbench.storage import refuse_overwriting


def plan_from(options: Mapping[str, Any], default_suite: str) -> Plan:
    """`options` holds `suite`, `out` and any of a suite's keys, as flags or --config give them."""
    overrides = {key: value for key, value in options.items() if value is not None}
    for key in overrides:
        if key not in (known := ["suite", "out", *Suite.model_fields]):
            raise WacbenchError(unknown_name("option", key, known))
    name, out = str(overrides.pop("suite", default_suite)), overrides.pop("out", None)
    suite, folder = load_suite(name, overrides), Path(name).stem
    if suite.budget != load_suite(name, {}).budget:
        # The tables in a suite's own folder are always of its own budget.
        folder = suite.budget if name in BUDGETS else f"{folder}-{suite.budget}"
    folder = "-".join([folder, *suite.features])
    plan = make_plan(suite, Path(str(out or Path("results", folder))).expanduser())
    inputs: list[str | None] = [
        *suite.own_files,
        *(suite.options_for(file).labels for file in suite.own_files),
    ]
    inputs += [name for name in suite.methods if is_card_file(name)]
    for card in plan.methods.values():
        files = (
            card.predictions.values() if isinstance(card.predictions, dict) else [card.predictions]
        )
        inputs += [str(Path(card.folder, Path(file).expanduser())) for file in files]
    refuse_overwriting(all_paths(plan), inputs)
    return plan
