"""A suite's jobs and its report, in the test's own process."""

from wacbench.engine import outputs
from wacbench.engine.request import plan_from
from wacbench.jobs.running import run_task


def fitted(options):
    plan = plan_from(options, "quick")
    for card, prepared in plan.data.values():
        prepared.ensured(card)
    for task in plan.tasks.values():
        run_task(task, task.files)
    return plan


def reported(options):
    plan = fitted(options)
    outputs.score(plan, outputs.scores_path(plan))
    outputs.report(plan, outputs.scores_path(plan))
    return plan
