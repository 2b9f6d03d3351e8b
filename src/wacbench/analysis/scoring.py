"""Scores stored predictions. This is the only place where runs meet labels."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from wacbench import metrics
from wacbench.errors import DamagedFileError
from wacbench.harness.plan import Plan
from wacbench.harness.records import Record
from wacbench.harness.survey import current_run
from wacbench.storage import Arrays

SCORES = {
    "acc": metrics.accuracy,
    "nmi": metrics.nmi,
    "nce": metrics.nce,
    "nmi_arithmetic": metrics.nmi_arithmetic,
    "ari": metrics.ari,
}


@dataclass
class Results:
    """The plan's finished runs, with their scores, and what stands in the way of the others."""

    records: list[Record] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def score(labels: NDArray[Any], predictions: Arrays) -> dict[str, float]:
    if not predictions:
        return {}
    scores = {name: metric(labels, predictions["clusters"]) for name, metric in SCORES.items()}
    if "start" in predictions:
        scores["acc_start"] = metrics.accuracy(labels, predictions["start"])
    return scores


def collect(plan: Plan) -> Results:
    results = Results()
    for dataset, prepared in plan.prepared.items():
        try:
            labels, data_digest = prepared.labels()
        except FileNotFoundError:
            results.problems.append(f"{dataset}: not run, because its data is not prepared")
            continue
        except DamagedFileError as error:
            results.problems.append(f"{dataset}: {error}")
            continue
        unfinished = 0
        for job in (fit for fit in plan.fits if fit.dataset == dataset):
            try:
                record, predictions = current_run(plan, job, data_digest)
            except FileNotFoundError:
                unfinished += 1
            except DamagedFileError as error:
                results.problems.append(f"{job}: {error}")
            else:
                scores = score(labels, predictions)
                results.records.append(record.model_copy(update={"scores": scores}))
                if record.status == "failed":
                    results.problems.append(f"{job} failed: {record.cause}")
        if unfinished:
            results.problems.append(f"{dataset}: {unfinished} of its runs did not finish")
    return results
