"""Scores what a trial stored, once it has ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from wacbench.errors import DamagedFileError
from wacbench.harness.plan import Plan, TrialJob
from wacbench.harness.trials import TrialRecord, current_trial
from wacbench.metrics import accuracy
from wacbench.storage import Arrays

ACCURACIES = {"clusters": "acc", "start": "acc_start", "clusters/em": "acc_em"}


@dataclass(frozen=True)
class Trial:
    record: TrialRecord
    arrays: Arrays

    @property
    def job(self) -> TrialJob:
        return self.record.job

    @property
    def facts(self) -> dict[str, Any]:
        return self.record.facts

    @property
    def scores(self) -> dict[str, Any]:
        return self.record.scores


class Trials:
    """The finished trials of one experiment, by data set and case, each in the order of seeds."""

    def __init__(self, trials: Iterable[Trial]) -> None:
        self.failed: list[Trial] = []
        self.cells: dict[tuple[str, str], list[Trial]] = defaultdict(list)
        for trial in trials:
            if trial.record.status == "failed":
                self.failed.append(trial)
            else:
                self.cells[trial.job.dataset, trial.job.case].append(trial)
        self.datasets = list(dict.fromkeys(dataset for dataset, _ in self.cells))
        self.cases = list(dict.fromkeys(case for _, case in self.cells))

    def of(self, dataset: str | None = None, case: str | None = None) -> list[Trial]:
        return [
            trial
            for (its_dataset, its_case), trials in self.cells.items()
            if dataset in (None, its_dataset) and case in (None, its_case)
            for trial in trials
        ]


def score_trial(labels: NDArray[Any], arrays: Arrays) -> dict[str, Any]:
    scores: dict[str, Any] = {
        score: accuracy(labels, arrays[name])
        for name, score in ACCURACIES.items()
        if name in arrays
    }
    if "snapshots" in arrays:
        scores["course"] = [accuracy(labels[arrays["sample"]], s) for s in arrays["snapshots"]]
    if "line" in arrays:
        scores["acc_line"] = interval_accuracy(labels, arrays["line"])
    if "nearest" in arrays:
        scores["matched"] = matched_classes(labels, arrays["clusters"]).tolist()
        scores["shown"] = [int(np.bincount(labels[rows]).argmax()) for rows in arrays["nearest"]]
    return scores


def matched_classes(labels: NDArray[Any], clusters: NDArray[Any]) -> NDArray[Any]:
    """The class of each cluster, where there are as many of both."""
    counts = np.zeros((labels.max() + 1,) * 2)
    np.add.at(counts, (clusters, labels), 1)
    return np.asarray(linear_sum_assignment(counts, maximize=True)[1])


def interval_accuracy(labels: NDArray[Any], line: NDArray[Any]) -> float:
    """Of the best cuts of a line into an interval for each class, in the order of their medians."""
    order = np.argsort(line, kind="stable")
    # A cut cannot fall between equal values.
    cuts = np.flatnonzero(np.diff(line[order], prepend=-np.inf, append=np.inf))
    right = None
    for label in sorted(np.unique(labels), key=lambda k: np.median(line[labels == k])):
        before = np.append(0, np.cumsum(labels[order] == label))[cuts]
        right = before if right is None else before + np.maximum.accumulate(right - before)
    assert right is not None
    return float(right[-1] / len(labels))


def collect_trials(plan: Plan) -> tuple[list[Trial], list[str]]:
    """The plan's finished trials, and what stands in the way of the others."""
    trials, problems, unfinished = [], [], Counter[str]()
    for job in plan.trials:
        try:
            labels, data_digest = plan.prepared[job.dataset].labels()
            record, arrays = current_trial(plan.result_path(job), job, data_digest)
        except FileNotFoundError:
            unfinished[job.experiment] += 1
            continue
        except DamagedFileError as error:
            problems.append(f"{job}: {error}")
            continue
        scored = record.model_copy(update={"scores": score_trial(labels, arrays)})
        trials.append(Trial(scored, arrays))
        if record.status == "failed":
            problems.append(f"{job} failed: {record.cause}")
    problems += [f"{name}: {n} of its trials did not finish" for name, n in unfinished.items()]
    return trials, problems
