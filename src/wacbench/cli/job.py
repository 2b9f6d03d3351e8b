"""The commands that the workflow's rules call. They are not a public interface."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from wacbench.cli.exits import user_message
from wacbench.harness.plan import Plan

app = typer.Typer()
Log = Annotated[Path, typer.Option()]


@app.callback()
def _load(context: typer.Context, plan: Path) -> None:
    context.obj = Plan.load(plan)


@app.command()
def fetch(context: typer.Context, folder: str, log: Log) -> None:
    dataset = context.obj.dataset_in(folder)
    with logged(dataset, log):
        context.obj.prepared[dataset].fetch(context.obj.datasets[dataset])


@app.command()
def prepare(context: typer.Context, folder: str, log: Log) -> None:
    dataset = context.obj.dataset_in(folder)
    with logged(dataset, log):
        context.obj.prepared[dataset].prepare(context.obj.datasets[dataset])


@app.command()
def train(context: typer.Context, key: str, log: Log) -> None:
    from wacbench.harness.jobs import run_job

    job = context.obj.jobs[key]
    with logged(str(job), log):
        run_job(context.obj, job)


@app.command()
def tables(context: typer.Context) -> None:
    from wacbench.report.files import write_report

    problems, summary = write_report(context.obj)
    print(summary, end="")
    raise typer.Exit(1 if problems else 0)


@contextmanager
def logged(name: str, file: Path) -> Iterator[None]:
    """Sends the job's messages to the terminal and to its log, each under the job's name."""
    logger = logging.getLogger("wacbench")
    logger.setLevel(logging.INFO)
    file.parent.mkdir(parents=True, exist_ok=True)
    handlers: list[logging.Handler] = [logging.StreamHandler(), logging.FileHandler(file)]
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(job)s: %(message)s", defaults={"job": name}))
        logger.addHandler(handler)
    # On a full disk, the job's own message says more than a traceback from the log.
    logging.raiseExceptions = False
    try:
        yield
    except Exception as error:
        message = user_message(error)
        logger.error("%s", message or "unexpected error", exc_info=message is None)
        sys.exit(1)
    finally:
        for handler in handlers:
            logger.removeHandler(handler)
            with suppress(OSError):
                handler.close()
