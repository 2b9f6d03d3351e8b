"""The order of a plan's jobs, which gives a whole table as early as can be."""

from pathlib import Path

from wacbench.jobs.task import Task
from wacbench.planning.plan import Plan
from wacbench.results.job import Job


def in_order(plan: Plan) -> list[Task]:
    """Stage by stage. Within one, a seed on all cells before the next, and the cheap data first.

    A job that others read comes just before the first of them.
    """

    def place(job: Job) -> tuple[int, int, int, int]:
        task = plan.tasks[job.key]
        n_rows, width = task.data.shape
        return stage_of(plan, job), job.seed, n_rows * width, task.steps

    ordered: dict[str, Task] = {}

    def add(job: Job) -> None:
        for needed in job.inputs:
            add(needed)
        ordered.setdefault(job.key, plan.tasks[job.key])

    for job in sorted([*plan.runs, *plan.trials], key=place):
        add(job)
    return list(ordered.values())


def stage_of(plan: Plan, job: Job) -> int:
    """The suite's stages, then the trials, and then the methods that no stage lists.

    Without any stages, all methods are one.
    """
    stages = plan.suite.stages
    if job.step == "trial":
        return len(stages) or 1
    entry = plan.entries.get(job.method, job.method)
    for number, methods in enumerate(stages):
        if {job.method, entry, Path(entry).name} & set(methods):
            return number
    return len(stages) + 1 if stages else 0
