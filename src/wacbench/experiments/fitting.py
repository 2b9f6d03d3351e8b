"""An ordinary fit, for the experiments that differ from Table 1 only in their data or settings."""

from typing import Any

from wacbench.datasets.shuffling import in_source_order
from wacbench.harness.trials import Found, Given


def fit(given: Given) -> Found:
    found = outcome(given.fitted())
    if given.autoencoder and given.estimator.code_size == 1:
        codes = given.autoencoder.encode(given.X * given.estimator.input_scale)
        found.arrays["line"] = in_source_order(codes[:, 0])
    return found


def outcome(fitted: Any) -> Found:
    answers = {"clusters": fitted.labels_, "start": getattr(fitted, "start_labels_", None)}
    facts = getattr(fitted, "fit_facts_", {}) | {"clusters_in_use": len(set(fitted.labels_))}
    arrays = {k: in_source_order(v.astype("int32")) for k, v in answers.items() if v is not None}
    return Found(facts, arrays)
