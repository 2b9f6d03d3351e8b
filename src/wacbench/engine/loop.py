"""The one loop that runs a plan without Snakemake: for --direct, the gates and a bare GPU machine.

It needs neither Snakemake nor the libraries of the command line.
"""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from wacbench.engine.execution import Execution
from wacbench.errors import WacbenchError
from wacbench.jobs.processes import ending_what_it_starts, stop
from wacbench.jobs.task import Task


def run_jobs(execution: Execution, at_once: int | None = None, threads: int = 1) -> bool:
    """Makes what is missing, and says whether every job has a result.

    As under Snakemake, one job's fault stops only those that need it. `at_once` is by default as
    many jobs as the cores allow.
    """
    tasks = execution.missing
    execution.preload(tasks)
    execution.start(tasks)
    try:
        for dataset, (_, prepared) in execution.plan.data.items():
            if not prepared.exists():
                with suppress(WacbenchError):
                    execution.prepare(dataset, prepared.folder / "prepare.log")
        with execution.display.shown():
            if execution.direct:
                _in_this_process(execution, tasks)
            else:
                at_once = at_once or max((os.cpu_count() or 1) // threads, 1)
                _side_by_side(execution, tasks, at_once, threads)
    finally:
        execution.release_folder()
    return all(task.path.exists() for task in tasks)


def _in_this_process(execution: Execution, tasks: list[Task]) -> None:
    if execution.plan.suite.time_limit:
        _side_by_side(execution, tasks, at_once=1, threads=1)
        return
    with ending_what_it_starts():
        for task in tasks:
            _train(execution, task, threads=1, after=[])


def _side_by_side(execution: Execution, tasks: list[Task], at_once: int, threads: int) -> None:
    # Seed by seed, so that a run that is cut short leaves whole rows. Within a seed the jobs that
    # others read come first, so that few have to wait.
    ordered = sorted(tasks, key=lambda task: (task.job.seed, _order_within_a_seed(task)))
    futures: dict[str, Future[None]] = {}
    with ThreadPoolExecutor(at_once) as pool:
        for task in ordered:
            needed = [futures[job.key] for job in task.job.inputs if job.key in futures]
            futures[task.job.key] = pool.submit(_train, execution, task, threads, needed)
        for future in futures.values():
            future.result()


def _order_within_a_seed(task: Task) -> tuple[bool, bool, bool]:
    job = task.job
    return bool(job.partitions), bool(job.pretraining), job.step != "pretrain"


def _train(execution: Execution, task: Task, threads: int, after: list[Future[None]]) -> None:
    for future in after:
        future.result()
    files = task.files
    if not stop.signal and all(path.exists() for path in (files.features, *files.inputs)):
        # The fault has been shown.
        with suppress(WacbenchError):
            execution.train(task, files, threads)
