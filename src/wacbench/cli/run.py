"""`wacbench run` and `wacbench status`."""

from collections import Counter
from contextlib import suppress
from typing import Annotated, Any

import typer

from wacbench.cli.job import logged
from wacbench.cli.options import (
    Cores,
    Device,
    SuiteArgument,
    content_options,
    layout_options,
    suite_options,
    taking,
)
from wacbench.cli.workflow import Workflow, plan_from
from wacbench.harness.plan import FitJob, Plan, TrialJob
from wacbench.harness.survey import state_of, survey
from wacbench.locations import project_root


@taking(suite_options, content_options, layout_options)
def run(
    suite: SuiteArgument = "cpu",
    device: Device = None,
    cuda_graph: Annotated[
        bool | None, typer.Option("--cuda-graph", help="Replay each step from a CUDA graph.")
    ] = None,
    cores: Cores = None,
    check: Annotated[
        bool | None,
        typer.Option("--check/--no-check", help="Try your classes on a few rows first."),
    ] = None,
    direct: Annotated[
        bool, typer.Option("--direct", help="Run one job after another, without Snakemake.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would run.")] = False,
    **options: Any,
) -> None:
    """Run a suite and write its tables. Finished runs are kept, and interrupted ones resume."""
    options |= {"suite": suite, "device": device, "cuda_graph": cuda_graph, "check": check}
    plan = plan_from(options, "cpu")
    if dry_run:
        Workflow.start(plan, dry_run=True)
    elif not (_run_directly(plan) if direct else run_workflow(plan, cores)):
        raise typer.Exit(1)


@taking(suite_options, content_options, layout_options)
def status(suite: SuiteArgument = "cpu", **options: Any) -> None:
    """Show which runs are done, running, failed, stale or pending, and why."""
    from tabulate import tabulate

    plan = plan_from(options | {"suite": suite}, "cpu")
    found = survey(plan)
    seeds_by_state: dict[tuple[str, ...], list[str]] = {}
    counts: Counter[str] = Counter()
    jobs: list[tuple[FitJob | TrialJob, str]] = [(fit, fit.method) for fit in plan.fits]
    jobs += [(trial, f"{trial.experiment}: {trial.case}") for trial in plan.trials]
    for job, name in jobs:
        state, reason = state_of(plan, found, job)
        seeds_by_state.setdefault((job.dataset, name, state, reason), []).append(str(job.seed))
        counts[state] += 1
    rows = [(*group[:2], ",".join(seeds), *group[2:]) for group, seeds in seeds_by_state.items()]
    print(tabulate(rows, ["data set", "method", "seeds", "state", "why"], disable_numparse=True))
    states = ("done", "running", "failed", "stale", "pending")
    print(f"\n{plan.out}: " + ", ".join(f"{counts[state]} {state}" for state in states))
    run_paths = {plan.result_path(job) for job, _ in jobs}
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


def _run_directly(plan: Plan) -> bool:
    from wacbench.harness.jobs import run_job
    from wacbench.report.files import write_report

    workflow = Workflow.start(plan, dry_run=False)
    for dataset, prepared in plan.prepared.items():
        # As under Snakemake, one data set's or job's fault stops no other.
        with suppress(SystemExit), logged(dataset, prepared.folder / "prepare.log"):
            prepared.ensured(plan.datasets[dataset])
    for job in workflow.pending.values():
        if plan.prepared[job.dataset].exists():
            with suppress(SystemExit), logged(str(job), plan.out / job.folder / "job.log"):
                run_job(plan, job)
    problems, summary = write_report(plan)
    print(f"\n{summary}", end="")
    return not problems
