"""Scores stored arrays. This is the only place where results meet labels."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench import metrics
from wacbench.cards.experiments import experiment_card
from wacbench.cards.published import LABEL_FREE_METRICS
from wacbench.datasets.card import UNLABELLED
from wacbench.errors import DamagedFileError
from wacbench.jobs.fingerprints import Today, is_code
from wacbench.jobs.task import Task
from wacbench.planning.plan import Plan
from wacbench.results.clusters import NOISE, Clusters
from wacbench.results.record import Record, Result
from wacbench.storage import Arrays

SCORES = {
    "acc": metrics.accuracy,
    "nmi": metrics.nmi,
    "nce": metrics.nce,
    "nmi_arithmetic": metrics.nmi_arithmetic,
    "ari": metrics.ari,
    "ami": metrics.ami,
    "purity": metrics.purity,
}
Scores = dict[str, Any]
# A giant cluster holds this share of the rows, and so much more than the largest class.
GIANT_SHARE, GIANT_EXCESS = 0.9, 0.1


@dataclass
class Collected:
    """A plan's finished jobs, with their scores, and what stands in the way of the others."""

    # By the key of the plan's job.
    results: dict[str, Result] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    # By data set, for those that could be read. None for unlabelled data.
    labels: dict[str, NDArray[Any] | None] = field(default_factory=dict)

    @property
    def runs(self) -> list[Result]:
        return [result for result in self.results.values() if result.job.step == "fit"]

    @property
    def records(self) -> list[Record]:
        return [run.record for run in self.runs]


def accuracy_with_noise(labels: NDArray[Any], clusters: Clusters) -> float:
    kept = clusters != NOISE
    return (
        metrics.accuracy(labels[kept], clusters[kept]) * float(kept.mean()) if kept.any() else 0.0
    )


def score(labels: NDArray[Any], arrays: Arrays) -> Scores:
    """For accuracy a noise row is wrong. For the other scores, noise is one more cluster."""
    scores: Scores = {}
    if not (labelled := labels != UNLABELLED).all():
        return score(labels[labelled], {name: rows[labelled] for name, rows in arrays.items()})
    if (clusters := arrays.get("clusters")) is not None:
        scores = {name: metric(labels, clusters) for name, metric in SCORES.items()}
        scores |= {"acc": accuracy_with_noise(labels, clusters), **_noise(clusters)}
    if "start" in arrays:
        scores["acc_start"] = metrics.accuracy(labels, arrays["start"])
    return scores


def score_result(labels: NDArray[Any], result: Result) -> Scores:
    """A trial also gets the scores of its own study."""
    scores = score(labels, result.arrays)
    name = result.job.experiment
    if result.arrays and name and (scoring := experiment_card(name).scoring):
        scores |= resolve_name(scoring)(labels, result.arrays)
    return scores


def flagged(labels: NDArray[Any] | None, result: Result) -> Result:
    """A run has also collapsed if one cluster holds nearly all rows, where no class does.

    A job cannot say so itself, since it never sees the labels.
    """
    sizes = result.record.cluster_sizes
    if labels is None or result.record.status != "ok" or len(sizes) < 2:
        return result
    class_sizes = np.bincount(labels[labels != UNLABELLED])
    share, of_a_class = max(sizes) / len(labels), class_sizes.max() / class_sizes.sum()
    if share < GIANT_SHARE or share < of_a_class + GIANT_EXCESS:
        return result
    return result.updated(status="collapsed", cause=f"one cluster holds {share:.1%} of the rows")


def collect(plan: Plan, known: Mapping[str, Scores] | None = None) -> Collected:
    """`known` has the scores by key, if they have been computed."""
    collected, today = Collected(), Today()
    for dataset, (_, prepared) in plan.data.items():
        try:
            labels, data_digest = prepared.labels()
            found = _finished(plan, dataset, data_digest, today, collected.problems)
            scores = _scores(plan, dataset, labels, found) if known is None else known
        except FileNotFoundError:
            collected.problems.append(f"{dataset}: not run, because its data is not prepared")
        except DamagedFileError as error:
            collected.problems.append(f"{dataset}: {error}")
        else:
            collected.labels[dataset] = labels
            for key, result in found.items():
                collected.results[key] = flagged(labels, result).updated(scores=scores.get(key, {}))
    return collected


def _finished(
    plan: Plan, dataset: str, data_digest: str, today: Today, problems: list[str]
) -> dict[str, Result]:
    found, unfinished = {}, Counter[str]()
    for job in (job for job in (*plan.runs, *plan.trials) if job.dataset == dataset):
        try:
            result = plan.store.read(job, data_digest)
        except FileNotFoundError:
            unfinished["runs" if job.method else "trials"] += 1
            continue
        except DamagedFileError as error:
            problems.append(f"{job}: {error}")
            continue
        if edited := _edited_meanwhile(plan.tasks[job.key], result.record, today):
            problems.append(f"{job}: {edited[0]} was edited while the workflow ran: run it again")
            continue
        found[job.key] = result
        if result.record.status == "failed":
            problems.append(f"{job} failed: {result.record.cause}")
    problems += [f"{dataset}: {n} of its {kind} did not finish" for kind, n in unfinished.items()]
    return found


def _edited_meanwhile(task: Task, record: Record, today: Today) -> list[str]:
    """Only code counts here. Another file may be one that each of the class's runs writes anew."""
    code = {name: value for name, value in record.code.items() if is_code(name)}
    return [] if record.source == "reference" else today.changed(code, task.code_folder)


def _scores(
    plan: Plan, dataset: str, labels: NDArray[Any] | None, found: dict[str, Result]
) -> dict[str, Scores]:
    scores: dict[str, Scores] = {key: {} for key in found}
    if labels is not None:
        scores = {key: score_result(labels, r) or r.scores for key, r in found.items()}
    asked = {*plan.suite.metrics, *plan.suite.published_scores} & set(LABEL_FREE_METRICS)
    if labels is None or asked or dataset in plan.with_several_k:
        runs = {key: r for key, r in found.items() if r.job.step == "fit" and r.arrays}
        for key, more in _label_free_scores(plan.data[dataset][1].features()[0], runs).items():
            scores[key] = more | scores[key]
    return scores


def _label_free_scores(features: Any, runs: Mapping[str, Result]) -> dict[str, Scores]:
    from wacbench.analysis.label_free import Geometry, agreement  # slow to import

    geometry = Geometry(features)

    def scores(run: Result, clusters: Clusters) -> Scores:
        other_seeds = [
            other.arrays["clusters"]
            for other in runs.values()
            if other is not run and other.job.method == run.job.method
        ]
        return geometry.scores(clusters) | agreement(clusters, other_seeds) | _noise(clusters)

    return {key: scores(run, run.arrays["clusters"]) for key, run in runs.items()}


def _noise(clusters: Clusters) -> Scores:
    share = float(np.mean(clusters == NOISE))
    return {"noise": share} if share else {}
