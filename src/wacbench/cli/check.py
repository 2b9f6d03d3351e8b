"""`wacbench check`."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from wacbench.cards.methods import method_card, method_names
from wacbench.cards.suites import Suite, load_suite
from wacbench.cli.exits import say
from wacbench.cli.options import Cores
from wacbench.cli.run import run_plan
from wacbench.datasets.card import dataset_card, dataset_names
from wacbench.errors import WacbenchError, unknown_name
from wacbench.gate.signals import (
    SEEDS_FOR_SPREAD,
    Movement,
    Signals,
    accuracy_signals,
    movements,
    regressions,
)
from wacbench.planning.plan import prepared_data
from wacbench.planning.planner import make_plan
from wacbench.storage import digest, refuse_overwriting, write_text
from wacbench.yaml_files import read_model, split_names

Only = Annotated[str | None, typer.Option(help="Check only these, comma-separated.")]
Compare = Callable[..., bool]


def check(
    suite: Annotated[
        str | None, typer.Argument(help="Your own suite, with --baseline. Otherwise wacbench's.")
    ] = None,
    baseline: Annotated[Path | None, typer.Option(help="The file of its expected scores.")] = None,
    markdown: Annotated[Path | None, typer.Option(help="Also write the report here.")] = None,
    junit: Annotated[Path | None, typer.Option(help="Also write it here, as JUnit XML.")] = None,
    datasets: Only = None,
    methods: Only = None,
    full: Annotated[
        bool, typer.Option("--full", help="Run the reference's cpu runs afresh, and compare.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Write what is measured as the new expectations.")
    ] = False,
    keep_revisions: Annotated[
        bool,
        typer.Option("--keep-revisions", help="With --update: no method's maths has changed."),
    ] = False,
    download: Annotated[
        bool,
        typer.Option("--download", help="Download data, rather than skip what is not at hand."),
    ] = False,
    cores: Cores = None,
    threads: Annotated[int, typer.Option(min=1, help="Threads in each process.")] = 1,
    out: Annotated[
        Path | None, typer.Option(help="With --full: keep the runs here, so that it can resume.")
    ] = None,
) -> None:
    """The regression gate: exits with 1 if a figure has moved by more than its tolerance."""
    refuse_overwriting([markdown, junit, baseline], [suite])
    compare = partial(_compare, markdown=markdown, junit=junit)
    if suite or baseline:
        if not (suite and baseline) or datasets or methods or full or out or keep_revisions:
            raise WacbenchError("give a suite and --baseline together, and choose within the suite")
        raise typer.Exit(0 if _check_baseline(suite, baseline, update, cores, compare) else 1)
    if full and (update or threads != 1):
        raise WacbenchError("--update and --threads do not go with --full")
    if (keep_revisions and not update) or (out and not full):
        raise WacbenchError("--keep-revisions goes with --update, and --out with --full")
    chosen = (
        _chosen("data set", datasets, dataset_names()),
        _installed(_chosen("method", methods, method_names())),
    )
    if full:
        with TemporaryDirectory(prefix="wacbench-check-") as scratch:
            passed = _check_reference(*chosen, download, cores, out or Path(scratch), compare)
    else:
        cores = cores or os.cpu_count() or 1
        passed = _check_gate(*chosen, download, cores, threads, update, keep_revisions, compare)
    raise typer.Exit(0 if passed else 1)


def _check_baseline(
    name: str, path: Path, update: bool, cores: int | None, compare: Compare
) -> bool:
    """Every run is made afresh, so no edit can hide behind a kept result."""
    from wacbench.analysis.scoring import collect
    from wacbench.gate.expectations import Expectations, write_expectations

    if not (update or path.exists()):
        raise WacbenchError(f"there is no baseline {path}: record it with --update")
    runs_alone = dict.fromkeys(["with_reference", "leaderboard", "figures"], False)
    suite = load_suite(name, runs_alone | {"experiments": []})
    seeds = max(suite.seeds, SEEDS_FOR_SPREAD * update)
    with TemporaryDirectory(prefix="wacbench-check-") as scratch:
        # A class that raises is a regression, and no mistake in the request.
        plan = make_plan(suite.model_copy(update={"seeds": seeds, "check": update}), Path(scratch))
        if not plan.runs or not all(card.labelled for card in plan.datasets.values()):
            raise WacbenchError("the gate needs methods, and labels for every data set")
        data = {n: prepared.ensured(card).labels() for n, (card, prepared) in plan.data.items()}
        made_for = {
            "budget": suite.budget,
            "seeds": [suite.seed_range[0], suite.seed_range[-1]],
            "methods": sorted(plan.methods),
            "data": {n: digest(X, {"labels": y})[:12] for n, (y, X) in data.items()},
        }
        stored = Expectations() if update else read_model(path, Expectations)
        for what, now in made_for.items():
            if not update and (then := stored.made_for.get(what)) != now:
                change = f"it is for the {what} {then}, and the suite has {now}"
                raise WacbenchError(f"{path} is outdated: {change}. Record it again with --update")
        if not run_plan(plan, cores):
            raise WacbenchError("not every run finished, so nothing was compared")
        measured = accuracy_signals(collect(plan).records, suite.seeds)
    if not update:
        return compare(stored.signals, measured, regressions)
    write_expectations(Expectations(made_for=made_for, signals=measured), path)
    for signal_name, signal in measured.items():
        print(f"{signal_name}: {signal.values[0]:g}, with a tolerance of {signal.tolerance:g}")
    print(f"Wrote {path}: commit it.")
    return True


def _check_gate(
    datasets: list[str],
    methods: list[str],
    download: bool,
    cores: int,
    threads: int,
    update: bool,
    keep_revisions: bool,
    compare: Compare,
) -> bool:
    from wacbench.gate import expectations
    from wacbench.gate.measuring import load_gate, measure

    gate, stored = load_gate(), expectations.read_expectations()
    datasets = _obtainable([name for name in gate.datasets if name in datasets], download)
    for name in datasets:
        prepared_data(name, dataset_card(name)).ensured(dataset_card(name))
    expected = stored.within(datasets, methods)
    measured = measure(gate, datasets, methods, cores, threads, say, with_spread=update)
    passed = compare(expected, measured)

    revisions = {method: method_card(method).revision for method in methods}
    forgotten = expectations.forgotten_revisions(expected, measured, stored.revisions, revisions)
    if forgotten and not keep_revisions:
        print(
            f"The first losses of {', '.join(forgotten)} moved under an unchanged revision. If the "
            "maths was changed on purpose, raise the revision in the card, and use --update. "
            "If only settings, data or libraries changed, use --update --keep-revisions."
        )
        return False
    if update:
        others = {name: s for name, s in stored.signals.items() if name not in expected}
        changes = {"signals": others | measured, "revisions": stored.revisions | revisions}
        expectations.write_expectations(
            stored.model_copy(update=changes), expectations.expectations_path()
        )
        print(f"Updated {expectations.expectations_path()}: review its diff.")
        return True
    if behind := [m for m in methods if stored.revisions.get(m) != revisions[m]]:
        print(f"The expectations are not for this revision of {', '.join(behind)}: use --update.")
    return passed and not behind


def _check_reference(
    datasets: list[str],
    methods: list[str],
    download: bool,
    cores: int | None,
    out: Path,
    compare: Compare,
) -> bool:
    from wacbench.analysis.reference import valid_results
    from wacbench.analysis.scoring import collect
    from wacbench.analysis.statistics import MIN_SEEDS
    from wacbench.results.store import reference_store

    results, outdated = valid_results(reference_store())
    for line in outdated:
        print(f"skipped: {line}")
    cells = defaultdict(list)
    for record in (result.record for result in results):
        job = record.job
        if job.budget == "cpu" and job.dataset in datasets and job.method in methods:
            cells[job.dataset, job.method].append(record)
    for cell in [cell for cell, runs in cells.items() if len(runs) < MIN_SEEDS]:
        print(f"skipped {' '.join(cell)}: a tolerance needs {MIN_SEEDS} seeds in the reference")
        del cells[cell]
    datasets = _obtainable(sorted({dataset for dataset, _ in cells}), download)
    records = [run for (dataset, _), runs in cells.items() if dataset in datasets for run in runs]

    wanted = {(run.job.dataset, run.job.method, run.job.seed) for run in records}
    suite = Suite(
        datasets=datasets,
        methods=sorted({method for _, method, _ in wanted}),
        seeds=1 + max(seed for _, _, seed in wanted),
        budget="cpu",
        figures=False,
    )
    plan = make_plan(suite, out)
    plan.runs = [job for job in plan.runs if (job.dataset, job.method, job.seed) in wanted]
    run_plan(plan, cores)
    fresh = collect(plan).records
    if len(fresh) < len(wanted):
        print(f"Only {len(fresh)} of {len(wanted)} runs finished, so nothing was compared.")
        return False
    return compare(accuracy_signals(records), accuracy_signals(fresh))


def _chosen(what: str, flag: str | None, known: list[str]) -> list[str]:
    names = split_names(flag or "") or known
    for name in names:
        if name not in known:
            raise WacbenchError(unknown_name(what, name, known))
    return names


def _installed(methods: list[str]) -> list[str]:
    missing = {name: advice for name in methods if (advice := method_card(name).missing_extra())}
    for name, advice in missing.items():
        print(f"skipped {name}: {advice}")
    if len(missing) == len(methods):
        raise WacbenchError("there is nothing to check on these data sets and methods")
    return [name for name in methods if name not in missing]


def _obtainable(datasets: Iterable[str], download: bool) -> list[str]:
    from wacbench.datasets.download import is_at_hand

    found = []
    for name in datasets:
        card = dataset_card(name)
        public = all(file.urls for file in card.files)
        if is_at_hand(card) or prepared_data(name, card).exists() or (download and public):
            found.append(name)
        else:
            remedy = "--download fetches it" if public else "it has no download"
            print(f"skipped {name}: it is in neither WACBENCH_MIRROR nor the cache; {remedy}")
    if not found:
        raise WacbenchError("there is nothing to check on these data sets and methods")
    return found


def _compare(
    expected: Signals,
    measured: Signals,
    judge: Callable[[Signals, Signals], list[Movement]] = movements,
    *,
    markdown: Path | None,
    junit: Path | None,
) -> bool:
    from wacbench.report import gate

    moved = judge(expected, measured)
    print(gate.as_text(expected, measured, moved))
    for path, written in ((markdown, gate.as_markdown), (junit, gate.as_junit)):
        if path:
            write_text(path, written(expected, measured, moved))
    return not moved
