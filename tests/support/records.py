"""Records with chosen scores, for the code that reads them."""

from wacbench.results.job import Job
from wacbench.results.provenance import observe
from wacbench.results.record import Record

PROVENANCE = observe("cpu", None)


def record(acc, *, seed=0, method="dec", dataset="hhar", budget="cpu", status="ok", **scores):
    job = Job(
        dataset=dataset,
        seed=seed,
        settings={},
        method=method,
        budget=budget,
        estimator="a:B",
        revision=1,
        n_clusters=2,
        pretraining=None,
    )
    return Record(
        job=job,
        status="failed" if acc is None else status,
        data_digest="",
        fit_seconds=1,
        fit_cpu_seconds=1,
        provenance=PROVENANCE,
        scores={} if acc is None else dict.fromkeys(["acc", "nmi", "nce"], acc) | scores,
    )


def records(accuracies, **common):
    return [record(acc, seed=seed, **common) for seed, acc in enumerate(accuracies)]
