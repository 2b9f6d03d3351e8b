"""The process in which a user's class is first imported, described and tried."""

import json
import sys
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse

from wacbench.datasets.card import DatasetCard
from wacbench.errors import WacbenchError
from wacbench.harness.autoencoders import pretraining_of
from wacbench.harness.cards import MethodCard
from wacbench.harness.clusters import as_clusters
from wacbench.harness.own.adapter import OwnMethod
from wacbench.harness.plan import FitJob, Plan
from wacbench.locations import PACKAGE

TRIAL_ROWS = 300
TRIAL_ROWS_PER_CLUSTER = 10


def describe(card: dict[str, Any], cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    method, descriptions = OwnMethod(MethodCard(**card)), []
    for case in cases:
        data = DatasetCard(**case["data"])
        built = method.built(case["settings"], data, data.n_classes, 0, "cpu")
        facts: dict[str, Any] = {
            "takes_sparse": _takes_sparse(built),
            "asks_for_autoencoder": method.asks_for("autoencoder"),
        }
        if hasattr(built, "_pretraining"):
            facts["pretraining"] = asdict(built._pretraining())
        descriptions.append(facts)
    return descriptions


def try_out(plan_path: str, keys: list[str]) -> None:
    """On a few rows, with an untrained auto-encoder."""
    plan = Plan.load(Path(plan_path))
    for job in (fit for fit in plan.fits if fit.key in keys):
        method, data = OwnMethod(plan.methods[job.method]), plan.datasets[job.dataset]
        X, offered = _trial_rows(plan, job), {}
        if job.pretraining:
            offered["autoencoder"] = pretraining_of(job.pretraining).untrained(X.shape[1]).eval()
        print(f"{job.method} on {X.shape[0]} rows of {job.dataset}:", file=sys.stderr)
        built = method.built(job.settings, data, job.n_clusters, job.seed, "cpu")
        as_clusters(method.fit_predict(built, job, X, **offered), X.shape[0])


def _takes_sparse(estimator: Any) -> bool:
    try:
        return bool(estimator.__sklearn_tags__().input_tags.sparse)
    except AttributeError:
        return False


def _trial_rows(plan: Plan, job: FitJob) -> Any:
    data, prepared = plan.datasets[job.dataset], plan.prepared[job.dataset]
    n_rows = min(data.shape[0], max(TRIAL_ROWS, TRIAL_ROWS_PER_CLUSTER * job.n_clusters))
    if prepared.exists():
        return prepared.features()[0][:n_rows]
    # The data has yet to be fetched, so these stand in: groups, in the data's shape and kind.
    generator = np.random.default_rng(0)
    centres = generator.random((job.n_clusters, data.shape[1]))
    rows = centres[np.arange(n_rows) % job.n_clusters] + generator.random((n_rows, data.shape[1]))
    rows = (rows / 2).astype(np.float32)
    return scipy.sparse.csr_matrix(rows * (rows > 0.8)) if data.kind == "text" else rows


def main() -> None:
    exchange = Path(sys.argv[1])
    request = json.loads(exchange.read_text())
    try:
        task: Any = {"describe": describe, "try_out": try_out}[request.pop("task")]
        exchange.write_text(json.dumps(task(**request)))
    except WacbenchError as error:
        sys.exit(str(error))
    except (Exception, SystemExit) as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename.startswith(str(PACKAGE / "harness")):
            frames = frames.tb_next
        sys.exit("".join(traceback.format_exception(type(error), error, frames)).rstrip())


if __name__ == "__main__":
    main()
