"""`wacbench run`, `wacbench tune`, `wacbench tables` and `wacbench status`."""

from typing import Annotated, Any

import typer

from wacbench.cards.suites import load_suite
from wacbench.cards.tuning import TUNING_SUITE
from wacbench.cli.options import (
    Cores,
    Device,
    SuiteArgument,
    content_options,
    layout_options,
    suite_options,
    with_options,
)
from wacbench.cli.progress import Progress
from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.engine.messages import print_status
from wacbench.engine.request import plan_from
from wacbench.engine.snakemake_api import run_workflow
from wacbench.jobs.processes import stop
from wacbench.planning.status import Status

Check = Annotated[
    bool | None, typer.Option("--check/--no-check", help="Try your classes on a few rows first.")
]
Direct = Annotated[
    bool, typer.Option("--direct", help="Run one job after another, without Snakemake.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only say what would run.")]
RetryFailed = Annotated[
    bool | None, typer.Option("--retry-failed", help="Run again what was recorded as failed.")
]
Verbose = Annotated[
    bool, typer.Option("--verbose", help="Show Snakemake's output, and the jobs' logs.")
]
Figures = Annotated[
    bool | None, typer.Option("--figures/--no-figures", help="Draw the curves and the embeddings.")
]


@with_options(suite_options, content_options, layout_options)
def run(
    suite: SuiteArgument = "cpu",
    device: Device = None,
    cuda_graph: Annotated[
        bool | None, typer.Option("--cuda-graph", help="Replay each step from a CUDA graph.")
    ] = None,
    cores: Cores = None,
    check: Check = None,
    figures: Figures = None,
    projection: Annotated[
        str | None, typer.Option(help="How to draw an embedding in 2-D: pca or tsne.")
    ] = None,
    direct: Direct = False,
    dry_run: DryRun = False,
    retry_failed: RetryFailed = None,
    verbose: Verbose = False,
    **options: Any,
) -> None:
    """Run a suite and write its tables. Finished runs are kept, and interrupted ones resume."""
    options |= {"suite": suite, "device": device, "cuda_graph": cuda_graph, "check": check}
    options |= {"figures": figures, "projection": projection, "retry_failed": retry_failed}
    _execute(options, cores, direct=direct, dry_run=dry_run, verbose=verbose)


@with_options(suite_options, content_options, layout_options)
def tune(
    suite: SuiteArgument = TUNING_SUITE,
    configurations: Annotated[
        int | None,
        typer.Option(help="How many to try of each method.", show_default="as for the leaderboard"),
    ] = None,
    device: Device = None,
    cores: Cores = None,
    check: Check = None,
    direct: Direct = False,
    dry_run: DryRun = False,
    retry_failed: RetryFailed = None,
    verbose: Verbose = False,
    **options: Any,
) -> None:
    """Search the settings that each method's card lists, and write a card with the best."""
    if configurations is None:
        configurations = load_suite(suite, {}).tune or load_suite(TUNING_SUITE, {}).tune
    options |= {"suite": suite, "tune": configurations, "device": device, "check": check}
    options |= {"retry_failed": retry_failed}
    _execute(options, cores, direct=direct, dry_run=dry_run, verbose=verbose)


def _execute(
    options: dict[str, Any], cores: int | None, *, direct: bool, dry_run: bool, verbose: bool
) -> None:
    stop.on_signals()
    execution = Execution(plan_from(options, "cpu"), direct)
    execution.announce(dry_run=dry_run)
    if dry_run:
        return
    # A live bar would hide a debugger's prompt.
    if not (verbose or direct):
        execution.display = Progress(execution.status.missing)
    finished = run_jobs(execution) if direct else run_workflow(execution, cores)
    # After a failed job Snakemake skips the tables, but what did finish deserves them.
    if not (execution.show_tables(rebuild=direct or not finished) and finished):
        raise typer.Exit(1)


@with_options(suite_options, content_options, layout_options)
def tables(suite: SuiteArgument = "cpu", figures: Figures = None, **options: Any) -> None:
    """Write the tables from the runs that have finished so far, also while the others run."""
    Execution(plan_from(options | {"suite": suite, "figures": figures}, "cpu")).show_tables_so_far()


@with_options(suite_options, content_options, layout_options)
def status(suite: SuiteArgument = "cpu", **options: Any) -> None:
    """Show which runs are done, running, failed, stale or pending, and why."""
    print_status(Status(plan_from(options | {"suite": suite}, "cpu")))
