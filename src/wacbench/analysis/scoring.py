"""Scores stored predictions. This is the only place where runs meet labels."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench import metrics
from wacbench.errors import DamagedFileError
from wacbench.harness.clusters import NOISE, Clusters
from wacbench.harness.plan import Plan
from wacbench.harness.records import Record
from wacbench.harness.survey import finished_run
from wacbench.storage import Arrays

SCORES = {
    "acc": metrics.accuracy,
    "nmi": metrics.nmi,
    "nce": metrics.nce,
    "nmi_arithmetic": metrics.nmi_arithmetic,
    "ari": metrics.ari,
}

Run = tuple[Record, Arrays]


@dataclass
class Results:
    """The plan's finished runs, with their scores, and what stands in the way of the others."""

    records: list[Record] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # By data set, method and seed. A failed run has none.
    clusters: dict[tuple[str, str, int], Clusters] = field(default_factory=dict)
    # By data set, for those that could be read. None for unlabelled data.
    labels: dict[str, NDArray[Any] | None] = field(default_factory=dict)


def score(labels: NDArray[Any], predictions: Arrays) -> dict[str, float]:
    """For accuracy a noise row is wrong. For the other scores, noise is one more cluster."""
    if not predictions:
        return {}
    clusters = predictions["clusters"]
    scores = {name: metric(labels, clusters) for name, metric in SCORES.items()}
    if (noise := clusters == NOISE).any():
        right = 0 if noise.all() else metrics.accuracy(labels[~noise], clusters[~noise])
        scores["acc"] = right * float(np.mean(~noise))
    if "start" in predictions:
        scores["acc_start"] = metrics.accuracy(labels, predictions["start"])
    return scores | _noise(clusters)


def collect(plan: Plan) -> Results:
    results = Results()
    for dataset, prepared in plan.prepared.items():
        try:
            labels, data_digest = prepared.labels()
            runs = _finished_runs(plan, dataset, data_digest, results.problems)
            if labels is None:
                scores = _label_free_scores(prepared.features()[0], runs)
            else:
                scores = [score(labels, predictions) for _, predictions in runs]
        except FileNotFoundError:
            results.problems.append(f"{dataset}: not run, because its data is not prepared")
            continue
        except DamagedFileError as error:
            results.problems.append(f"{dataset}: {error}")
            continue
        results.labels[dataset] = labels
        for (record, predictions), its_scores in zip(runs, scores, strict=True):
            results.records.append(record.model_copy(update={"scores": its_scores}))
            if predictions:
                job = record.job
                results.clusters[dataset, job.method, job.seed] = predictions["clusters"]
    return results


def _finished_runs(plan: Plan, dataset: str, data_digest: str, problems: list[str]) -> list[Run]:
    runs, unfinished = [], 0
    for job in (fit for fit in plan.fits if fit.dataset == dataset):
        try:
            run = finished_run(plan, job, data_digest)
        except DamagedFileError as error:
            problems.append(f"{job}: {error}")
            continue
        if run is None:
            unfinished += 1
            continue
        runs.append(run)
        if run[0].status == "failed":
            problems.append(f"{job} failed: {run[0].cause}")
    if unfinished:
        problems.append(f"{dataset}: {unfinished} of its runs did not finish")
    return runs


def _label_free_scores(features: Any, runs: list[Run]) -> list[dict[str, float]]:
    from wacbench.analysis.label_free import Geometry, agreement  # slow to import

    geometry = Geometry(features)

    def scores(record: Record, clusters: Clusters) -> dict[str, float]:
        other_seeds = [
            found["clusters"]
            for other, found in runs
            if found and other is not record and other.job.method == record.job.method
        ]
        return geometry.scores(clusters) | agreement(clusters, other_seeds) | _noise(clusters)

    return [scores(record, found["clusters"]) if found else {} for record, found in runs]


def _noise(clusters: Clusters) -> dict[str, float]:
    share = float(np.mean(clusters == NOISE))
    return {"noise": share} if share else {}
