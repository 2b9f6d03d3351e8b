"""`wacbench run` and `wacbench status`."""

from collections import Counter
from typing import Annotated, Any

import typer

from wacbench.cli.options import (
    Budget,
    Cores,
    Datasets,
    FirstSeed,
    Methods,
    Out,
    Seeds,
    SuiteArgument,
)
from wacbench.cli.workflow import Workflow, plan_from
from wacbench.harness.plan import Plan
from wacbench.harness.survey import state_of, survey
from wacbench.locations import project_root

PLAN_OPTIONS = ("suite", "datasets", "methods", "seeds", "first_seed", "budget", "out", "device")


def run(
    context: typer.Context,
    suite: SuiteArgument = "cpu",
    datasets: Datasets = None,
    methods: Methods = None,
    seeds: Seeds = None,
    first_seed: FirstSeed = None,
    budget: Budget = None,
    out: Out = None,
    device: Annotated[str | None, typer.Option(help="auto, cpu, cuda or cuda:N.")] = None,
    cores: Cores = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would run.")] = False,
) -> None:
    """Run a suite and write its tables. Finished runs are kept, and interrupted ones resume."""
    plan = _plan(context.params)
    if dry_run:
        Workflow.start(plan, dry_run=True)
    elif not run_workflow(plan, cores):
        raise typer.Exit(1)


def status(
    context: typer.Context,
    suite: SuiteArgument = "cpu",
    datasets: Datasets = None,
    methods: Methods = None,
    seeds: Seeds = None,
    first_seed: FirstSeed = None,
    budget: Budget = None,
    out: Out = None,
) -> None:
    """Show which runs are done, running, failed, stale or pending, and why."""
    from tabulate import tabulate

    plan = _plan(context.params)
    found = survey(plan)
    seeds_by_state: dict[tuple[str, ...], list[str]] = {}
    counts: Counter[str] = Counter()
    for fit in plan.fits:
        state, reason = state_of(plan, found, fit)
        seeds_by_state.setdefault((fit.dataset, fit.method, state, reason), []).append(
            str(fit.seed)
        )
        counts[state] += 1
    rows = [(*group[:2], ",".join(seeds), *group[2:]) for group, seeds in seeds_by_state.items()]
    print(tabulate(rows, ["data set", "method", "seeds", "state", "why"], disable_numparse=True))
    states = ("done", "running", "failed", "stale", "pending")
    print(f"\n{plan.out}: " + ", ".join(f"{counts[state]} {state}" for state in states))
    run_paths = {plan.result_path(fit) for fit in plan.fits}
    for path, error in found.unusable.items():
        if path not in run_paths:
            print(f"{error}. It will be made again.")


def run_workflow(plan: Plan, cores: int | None) -> bool:
    """Snakemake runs in this process, so that a signal or a kill reaches it directly."""
    from snakemake.cli import args_to_api, parse_args

    Workflow.started = Workflow.start(plan, dry_run=False)
    parser, arguments = parse_args(
        [
            *("--snakefile", str(project_root() / "Snakefile")),
            *("--workflow-profile", str(project_root() / "profiles/default/config.yaml")),
            *("--directory", str(plan.out)),
            *("--cores", str(cores or "all")),
            *("--quiet", "rules", "host"),
        ]
    )
    return bool(args_to_api(arguments, parser))


def _plan(parameters: dict[str, Any]) -> Plan:
    return plan_from({name: parameters.get(name) for name in PLAN_OPTIONS}, "cpu")
