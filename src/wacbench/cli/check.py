"""`wacbench check`."""

import os
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from wacbench.cards.suites import MAX_SEEDS
from wacbench.cli.options import Cores
from wacbench.cli.progress import Progress
from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.errors import WacbenchError
from wacbench.gate.findings import Finding
from wacbench.jobs.processes import stop
from wacbench.planning.plan import Plan
from wacbench.storage import refuse_overwriting, write_text
from wacbench.yaml_files import split_names

Only = Annotated[str | None, typer.Option(help="Check only these, comma-separated.")]
# The flags that each of the three checks takes, besides those for its report and its cores.
FLAGS = {
    "a suite of your own": ("baseline", "update", "max_seeds", "threads", "download"),
    "--full": (
        *("full", "datasets", "methods", "experiments", "budget", "since", "hours"),
        *("device", "dry_run", "download", "out"),
    ),
    "wacbench's own gate": (
        *("datasets", "methods", "update", "keep_revisions", "max_seeds", "download", "threads"),
    ),
}


def _with_full(text: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="With --full", **limits)


def check(
    context: typer.Context,
    suite: Annotated[
        str | None, typer.Argument(help="Your own suite, with --baseline. Otherwise wacbench's.")
    ] = None,
    baseline: Annotated[Path | None, typer.Option(help="The file of its expected scores.")] = None,
    markdown: Annotated[Path | None, typer.Option(help="Also write the report here.")] = None,
    junit: Annotated[Path | None, typer.Option(help="Also write it here, as JUnit XML.")] = None,
    datasets: Only = None,
    methods: Only = None,
    update: Annotated[
        bool, typer.Option("--update", help="Write what is measured as the new expectations.")
    ] = False,
    keep_revisions: Annotated[
        bool,
        typer.Option("--keep-revisions", help="With --update: no method's maths has changed."),
    ] = False,
    max_seeds: Annotated[
        int | None,
        typer.Option(min=3, max=MAX_SEEDS, help="The seeds to record, or the most to check."),
    ] = None,
    download: Annotated[
        bool,
        typer.Option("--download", help="Download data, rather than skip what is not at hand."),
    ] = False,
    cores: Cores = None,
    threads: Annotated[int, typer.Option(min=1, help="Threads in each process.")] = 1,
    full: Annotated[
        bool, typer.Option("--full", help="Run the reference's runs afresh, and compare.")
    ] = False,
    budget: Annotated[str | None, _with_full("paper or cpu.", show_default="cpu")] = None,
    experiments: Annotated[str | None, _with_full("Check these experiments' trials.")] = None,
    since: Annotated[str | None, _with_full("Only what was added since this commit.")] = None,
    hours: Annotated[
        float | None, _with_full("Only a random sample, of so many core-hours.", min=1e-6)
    ] = None,
    device: Annotated[str, _with_full("cpu, cuda or cuda:N.")] = "cpu",
    dry_run: Annotated[bool, _with_full("Only give the cost.", "--dry-run")] = False,
    out: Annotated[Path | None, _with_full("Keep the runs here, so that it can resume.")] = None,
) -> None:
    """The regression gate: exits with 1 if a score has fallen, or a figure does not repeat."""
    refuse_overwriting([markdown, junit, baseline], [suite])
    if bool(suite) != bool(baseline):
        raise WacbenchError("give a suite and --baseline together, and choose within the suite")
    kind = "a suite of your own" if suite else "--full" if full else "wacbench's own gate"
    _refuse_idle_flags(context, kind)
    if keep_revisions and not update:
        raise WacbenchError("--keep-revisions goes with --update")
    stop.on_signals()
    at_once = max((cores or os.cpu_count() or 1) // threads, 1)
    run = partial(_run, at_once=at_once, threads=threads)
    chosen = split_names(datasets or ""), split_names(methods or "")

    # These are slow to import.
    from wacbench.gate.baseline import check_baseline, record_baseline
    from wacbench.gate.bundled import BundledGate, expectations_path
    from wacbench.gate.reference import Choice, ReferenceCheck

    if suite and baseline and update:
        for cell, runs in record_baseline(suite, baseline, max_seeds, run).items():
            print(f"{cell}: {runs.summary}")
        print(f"Wrote {baseline}: commit it.")
        return
    if suite and baseline:
        findings = check_baseline(suite, baseline, max_seeds, run)
    elif full:
        trials = split_names(experiments or "")
        reference = ReferenceCheck(Choice(*chosen, trials, budget, since, hours, download))
        print(reference.cost, flush=True)
        if dry_run or not reference.chosen:
            return
        with nullcontext(out) if out else TemporaryDirectory(prefix="wacbench-check-") as folder:
            findings = reference.run(Path(folder), device, run)
    else:
        gate = BundledGate(*chosen, download, max_seeds, at_once, threads, run)
        findings = gate.update(keep_revisions) if update else gate.check()
        if not findings:
            print(f"Updated {expectations_path()}: review its diff.")
            return
    _report(findings, bool(suite or full), markdown, junit)


def _refuse_idle_flags(context: typer.Context, kind: str) -> None:
    defaults = {parameter.name: parameter.default for parameter in context.command.params}
    for name in sorted({flag for flags in FLAGS.values() for flag in flags} - set(FLAGS[kind])):
        if context.params[name] != defaults[name]:
            raise WacbenchError(f"--{name.replace('_', '-')} does not go with {kind}")


def _run(plan: Plan, at_once: int, threads: int) -> bool:
    execution = Execution(plan)
    execution.display = Progress(execution.status.missing)
    return run_jobs(execution, at_once, threads)


def _report(
    findings: list[Finding], in_full: bool, markdown: Path | None, junit: Path | None
) -> None:
    from wacbench.gate import report

    print(report.as_text(findings, in_full))
    if markdown:
        write_text(markdown, report.as_markdown(findings, in_full))
    if junit:
        write_text(junit, report.as_junit(findings))
    raise typer.Exit(1 if any(finding.fails for finding in findings) else 0)
