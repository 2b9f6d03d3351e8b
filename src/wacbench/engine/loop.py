"""The one loop that runs a plan without Snakemake: for --direct, the gates and a bare GPU machine.

It needs neither Snakemake nor the libraries of the command line.
"""

import os
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress

from wacbench.engine.execution import Execution
from wacbench.errors import WacbenchError
from wacbench.jobs.processes import ending_what_it_starts, stop
from wacbench.jobs.task import Task
from wacbench.planning.order import in_order


def run_jobs(execution: Execution, at_once: int | None = None, threads: int = 1) -> bool:
    """Makes what is missing, and says whether every job has a result.

    As under Snakemake, one job's fault stops only those that need it. `at_once` is by default as
    many jobs as the cores allow.
    """
    tasks = [task for task in in_order(execution.plan) if task.job.key in execution.status.missing]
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
            _train(execution, task, threads=1)


def _side_by_side(execution: Execution, tasks: list[Task], at_once: int, threads: int) -> None:
    """A free place goes to the first job that waits for no other."""
    waiting = {task.job.key: task for task in tasks}
    running: dict[Future[None], str] = {}

    def is_ready(task: Task) -> bool:
        return not any(job.key in waiting or job.key in running.values() for job in task.job.inputs)

    with ThreadPoolExecutor(at_once) as pool:
        while running or (waiting and not stop.signal):
            while len(running) < at_once and (
                task := next(filter(is_ready, waiting.values()), None)
            ):
                del waiting[task.job.key]
                running[pool.submit(_train, execution, task, threads)] = task.job.key
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                del running[future]
                future.result()


def _train(execution: Execution, task: Task, threads: int) -> None:
    files = task.files
    if not stop.signal and all(path.exists() for path in (files.features, *files.inputs)):
        # The fault has been shown.
        with suppress(WacbenchError):
            execution.train(task, files, threads)
