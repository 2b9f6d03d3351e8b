"""What each job asks of a cluster's scheduler. Generous, since a job that exceeds it is killed."""

from collections.abc import Collection
from itertools import pairwise

from wacbench.cards.suites import Suite
from wacbench.datasets.card import DatasetCard
from wacbench.jobs.task import Task

LARGE_ROWS = 50_000
SECONDS_PER_STEP = {"gpu": 0.05, "cpu": 1.0}


def memory_to_prepare(data: DatasetCard) -> int:
    """In MB. Reuters-10k reads the whole corpus too."""
    return 6000 if data.kind == "text" else 2000


def memory_to_train(data: DatasetCard) -> int:
    return 5000 if data.shape[0] >= LARGE_ROWS else 3000


def disk_for_data(data: DatasetCard) -> float:
    """In MB, sources included. A row of text has about 60 terms, and RCV1's files take 190."""
    n_rows, width = data.shape
    return 190 + n_rows * 60 * 8 / 1e6 if data.kind == "text" else 2 * n_rows * width * 4 / 1e6


def disk_for_results(tasks: Collection[Task], jobs_at_once: int) -> float:
    """In MB. A running job's checkpoint has its weights and Adam's two moments."""

    def network(task: Task) -> float:
        widths = [task.data.shape[1], *task.job.settings["hidden"], task.job.settings["code_size"]]
        return float(2 * 4 * sum(a * b for a, b in pairwise(widths)) / 1e6)

    networks = [network(task) for task in tasks if task.job.step == "pretrain"]
    predictions = sum(task.data.shape[0] for task in tasks) / 1e6
    return sum(networks) + predictions + 6 * jobs_at_once * max(networks, default=0)


def minutes(suite: Suite, task: Task) -> int:
    per_step = SECONDS_PER_STEP["gpu" if suite.needs_a_gpu and task.can_use_a_gpu else "cpu"]
    libraries = 120 if task.data.shape[0] >= LARGE_ROWS else 30
    return min(libraries + round(task.steps * per_step / 60), suite.max_job_minutes)
