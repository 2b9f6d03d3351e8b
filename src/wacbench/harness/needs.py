"""What each job asks of a cluster's scheduler. Generous, since a job that exceeds it is killed."""

from wacbench.datasets.card import DatasetCard
from wacbench.harness.plan import Job, Plan

LARGE_ROWS = 50_000
SECONDS_PER_STEP = {"gpu": 0.05, "cpu": 1.0}


def memory_to_prepare(data: DatasetCard) -> int:
    """In MB. Reuters-10k reads the whole corpus too."""
    return 6000 if data.kind == "text" else 2000


def memory_to_train(data: DatasetCard) -> int:
    return 5000 if data.shape[0] >= LARGE_ROWS else 3000


def gpus(plan: Plan, job: Job) -> int:
    neural = plan.has_network(job)
    device, budget = plan.suite.device, plan.suite.budget
    return int(neural and (device.startswith("cuda") or (device, budget) == ("auto", "paper")))


def minutes(plan: Plan, job: Job) -> int:
    per_step = SECONDS_PER_STEP["gpu" if gpus(plan, job) else "cpu"]
    libraries = 120 if plan.datasets[job.dataset].shape[0] >= LARGE_ROWS else 30
    return libraries + round(plan.steps[job.key] * per_step / 60)
