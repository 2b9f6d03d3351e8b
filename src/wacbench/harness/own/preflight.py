"""Tries each of the user's methods on a few rows, before any long job starts."""

import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from wacbench.errors import WacbenchError
from wacbench.harness.own.examination import examine
from wacbench.harness.plan import FitJob, Job, Plan

SECONDS = 15


def try_own_methods(
    plan: Plan, plan_path: Path, pending: Iterable[Job], say: Callable[[str], None]
) -> None:
    by_class: dict[tuple[str, ...], dict[tuple[str, str], str]] = {}
    for job in pending:
        if isinstance(job, FitJob) and (card := plan.methods[job.method]).runs_own_code:
            cells = by_class.setdefault((card.estimator, *card.search_folders), {})
            cells.setdefault((job.dataset, job.method), job.key)
    for (estimator, *_), cells in by_class.items():
        try:
            examine("try_out", SECONDS, plan_path=str(plan_path), keys=list(cells.values()))
        except subprocess.TimeoutExpired:
            say(f"{estimator}: no error in the {SECONDS} s of its check, which was cut short")
        except WacbenchError as error:
            raise WacbenchError(
                f"{estimator} failed its check, so no job was started. If it only needs more rows, "
                f"or a trained auto-encoder, give --no-check.\n{error}"
            ) from error
        else:
            say(f"{estimator} passed its check")
