"""A user's gate: their own suite, against the baseline that they recorded."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from wacbench.cards.suites import MAX_SEEDS, Suite, load_suite
from wacbench.errors import WacbenchError
from wacbench.gate.expectations import Expectations, write_expectations
from wacbench.gate.findings import Finding, Verdict
from wacbench.gate.measuring import Runner, cells_of, compare_until_clear, measure
from wacbench.gate.paired import TARGET, Runs
from wacbench.gate.signals import Signal, Signals, judge_signals
from wacbench.planning.plan import Plan
from wacbench.planning.planner import make_plan
from wacbench.storage import digest
from wacbench.yaml_files import read_model

DEFAULT_CAP = 64


def record_baseline(name: str, path: Path, cap: int | None, run: Runner) -> dict[str, Runs]:
    suite = _runs_alone(name)
    with _fresh_plan(suite, max(suite.seeds, cap or DEFAULT_CAP), check=suite.check) as plan:
        made_for = _made_for(plan) | {"first seed": suite.first_seed}
        runs = measure(plan, cells_of(plan), run)
    write_expectations(path, made_for=made_for, runs=runs)
    return runs


def check_baseline(name: str, path: Path, cap: int | None, run: Runner) -> list[Finding]:
    if not path.exists():
        raise WacbenchError(f"there is no baseline {path}: record it with --update")
    suite, stored = _runs_alone(name), read_model(path, Expectations)
    if not (stored.runs or stored.signals):
        raise WacbenchError(f"{path} holds no runs: record it with --update")
    recorded = max(map(len, stored.runs.values()), default=suite.seeds)
    seeds = max(suite.seeds, min(recorded, cap or MAX_SEEDS))
    # A class that raises is a regression, and no mistake in the request.
    with _fresh_plan(suite, seeds, check=False) as plan:
        made_for = _made_for(plan)
        if stored.runs:
            made_for["first seed"] = suite.first_seed
        else:
            made_for["seeds"] = [suite.seed_range[0], suite.seed_range[-1]]
        for what, now in made_for.items():
            if (then := stored.made_for.get(what)) != now:
                change = f"it is for the {what} {then}, and the suite has {now}"
                raise WacbenchError(f"{path} is outdated: {change}. Record it again with --update")
        if stored.runs:
            return compare_until_clear(plan, stored.runs, suite.seeds, run)
        return judge_means(stored.signals, measure(plan, cells_of(plan), run))


def judge_means(expected: Signals, cells: dict[str, Runs]) -> list[Finding]:
    """For a baseline of version 1, which holds each cell's means and their tolerances."""
    measured = {}
    for cell, runs in cells.items():
        measured[f"{cell}/failed runs"] = Signal(values=[sum(runs.failed)], tolerance=0)
        for what in ("accuracy", "gain"):
            if scores := [score for score in getattr(runs, what) if score is not None]:
                measured[f"{cell}/{what}"] = Signal(values=[round(fmean(scores), 2)], tolerance=0)
    findings = []
    for found in judge_signals(expected, {n: s for n, s in measured.items() if n in expected}):
        cell, _, what = found.name.rpartition("/")
        if found.name not in measured:
            findings.append(replace(found, verdict=Verdict.WORSE))
            continue
        rise = measured[found.name].values[0] - expected[found.name].values[0]
        # Scores were rounded before their mean was taken here, and after it there.
        is_equal, is_worse = abs(rise) < 0.015, (rise > 0) == (what == "failed runs")
        if what == "accuracy" and not is_equal and any(cells[cell].collapsed):
            remark = f"{sum(cells[cell].collapsed)} runs collapsed, and the mean has moved"
            found = replace(found, verdict=Verdict.WORSE, remark=remark)
        elif found.verdict == Verdict.MOVED:
            found = replace(found, verdict=Verdict.WORSE if is_worse else Verdict.BETTER)
        elif not is_equal and (tolerance := expected[found.name].tolerance) > TARGET:
            remark = (
                f"it could have missed a fall of {tolerance:.1f} points or more, since this "
                "baseline holds only means: record it again with --update"
            )
            found = replace(found, verdict=Verdict.UNCLEAR, remark=remark)
        findings.append(found)
    return findings


def _runs_alone(name: str) -> Suite:
    runs_alone = dict.fromkeys(["with_reference", "leaderboard", "figures"], False)
    return load_suite(name, runs_alone | {"experiments": []})


@contextmanager
def _fresh_plan(suite: Suite, seeds: int, check: bool) -> Iterator[Plan]:
    """Every run is made afresh, so no edit can hide behind a kept result."""
    with TemporaryDirectory(prefix="wacbench-check-") as scratch:
        plan = make_plan(suite.model_copy(update={"seeds": seeds, "check": check}), Path(scratch))
        if not plan.runs or not all(card.labelled for card in plan.datasets.values()):
            raise WacbenchError("the gate needs methods, and labels for every data set")
        yield plan


def _made_for(plan: Plan) -> dict[str, Any]:
    data = {name: prepared.ensured(card).labels() for name, (card, prepared) in plan.data.items()}
    return {
        "budget": plan.suite.budget,
        "methods": sorted(plan.methods),
        "data": {name: digest(X, {"labels": y})[:12] for name, (y, X) in data.items()},
    }
