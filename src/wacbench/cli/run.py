"""`wacbench run` and `wacbench status`."""

from collections import Counter
from contextlib import ExitStack, redirect_stderr, suppress
from typing import Annotated, Any

import typer

from wacbench.cli.execution import Execution
from wacbench.cli.exits import say
from wacbench.cli.options import (
    Cores,
    Device,
    SuiteArgument,
    content_options,
    layout_options,
    suite_options,
    with_options,
)
from wacbench.cli.workflow import Workflow, plan_from
from wacbench.errors import WacbenchError
from wacbench.locations import project_root
from wacbench.planning.plan import Plan
from wacbench.planning.status import Status


@with_options(suite_options, content_options, layout_options)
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
    figures: Annotated[
        bool | None,
        typer.Option("--figures/--no-figures", help="Draw the curves and the embeddings."),
    ] = None,
    projection: Annotated[
        str | None, typer.Option(help="How to draw an embedding in 2-D: pca or tsne.")
    ] = None,
    direct: Annotated[
        bool, typer.Option("--direct", help="Run one job after another, without Snakemake.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would run.")] = False,
    retry_failed: Annotated[
        bool | None, typer.Option("--retry-failed", help="Run again what was recorded as failed.")
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show Snakemake's output, and the jobs' logs.")
    ] = False,
    **options: Any,
) -> None:
    """Run a suite and write its tables. Finished runs are kept, and interrupted ones resume."""
    options |= {"suite": suite, "device": device, "cuda_graph": cuda_graph, "check": check}
    options |= {"figures": figures, "projection": projection, "retry_failed": retry_failed}
    plan = plan_from(options, "cpu")
    if dry_run:
        execution = Execution(plan)
        execution.announce()
        if problem := execution.device_problem(list(execution.status.missing.values())):
            say(problem)
        return
    if not run_plan(plan, cores, verbose, direct, show=True):
        raise typer.Exit(1)


@with_options(suite_options, content_options, layout_options)
def status(suite: SuiteArgument = "cpu", **options: Any) -> None:
    """Show which runs are done, running, failed, stale or pending, and why."""
    from tabulate import tabulate

    plan = plan_from(options | {"suite": suite}, "cpu")
    found = Status(plan)
    seeds_by_state: dict[tuple[str, ...], list[str]] = {}
    counts: Counter[str] = Counter()
    for job in (jobs := [*plan.runs, *plan.trials]):
        state, reason = found.state_of(job)
        name = job.method or f"{job.experiment}: {job.case}"
        seeds_by_state.setdefault((job.dataset, name, state, reason), []).append(str(job.seed))
        counts[state] += 1
    rows = [(*group[:2], ",".join(seeds), *group[2:]) for group, seeds in seeds_by_state.items()]
    print(tabulate(rows, ["data set", "method", "seeds", "state", "why"], disable_numparse=True))
    states = ("done", "running", "failed", "stale", "pending")
    print(f"\n{plan.store.folder}: " + ", ".join(f"{counts[state]} {state}" for state in states))
    for path in found.damaged.keys() - set(map(plan.store.path, jobs)):
        print(f"{found.damaged[path]}. It will be made again.")


def run_plan(
    plan: Plan, cores: int | None, verbose: bool = False, direct: bool = False, show: bool = False
) -> bool:
    """Whether every job ended with a result, and with `show` a score."""
    # A live bar would hide a debugger's prompt.
    execution = Execution(plan, verbose or direct, direct)
    missing = list(execution.status.missing.values())
    if not direct:
        execution.preload(missing)
    execution.announce()
    execution.start(missing)
    finished = _one_after_another(execution) if direct else _snakemake(execution, cores, verbose)
    # After a failed job Snakemake skips the tables, but what did finish deserves them.
    return (not show or execution.show_tables(rebuild=direct or not finished)) and finished


def _snakemake(execution: Execution, cores: int | None, verbose: bool) -> bool:
    """It runs in this process, so that a signal or a kill reaches it directly."""
    from snakemake.cli import args_to_api, parse_args

    Workflow.started, folder = execution, execution.plan.store.folder
    arguments = [
        *("--snakefile", str(project_root() / "Snakefile")),
        *("--workflow-profile", str(project_root() / "profiles/default/config.yaml")),
        *("--directory", str(folder), "--cores", str(cores or "all")),
    ]
    log = folder / "snakemake.log"
    with ExitStack() as quiet:
        if not verbose:
            quiet.enter_context(execution.progress.shown())
            quiet.enter_context(redirect_stderr(quiet.enter_context(log.open("w", 1, "utf-8"))))
        parser, parsed = parse_args(arguments)
        finished = bool(args_to_api(parsed, parser))
    if not (finished or verbose):
        say(f"Not every job finished. Snakemake's output is in {log}")
    return finished


def _one_after_another(execution: Execution) -> bool:
    """As under Snakemake, one job's fault stops only those that need it."""
    missing = execution.status.missing
    for dataset, (_, prepared) in execution.plan.data.items():
        if not prepared.exists():
            with suppress(WacbenchError):
                execution.prepare(dataset, prepared.folder / "prepare.log")
    for task in missing.values():
        if task.prepared.exists() and all(task.store.path(job).exists() for job in task.job.inputs):
            with suppress(WacbenchError):
                execution.train(task)
    return all(task.path.exists() for task in missing.values())
