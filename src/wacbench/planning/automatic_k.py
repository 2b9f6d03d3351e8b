"""`--clusters auto`. Every job's key holds its K, so K is chosen while planning, and cached."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from wacbench.cards.methods import Settings, method_card
from wacbench.datasets.card import DatasetCard
from wacbench.datasets.store import Prepared
from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.jobs import workers
from wacbench.jobs.estimators import build
from wacbench.locations import cache_folder
from wacbench.planning.descriptions import methods_code
from wacbench.storage import Format, digest, read_json, write_json

log = logging.getLogger(__name__)

CANDIDATES = Format("candidates for K", 1)
RULE, SEED = "diwac-plus", 0
RUNNERS_UP = 4
CHOOSING = "Choosing K without labels, which takes a fit of DiWaC+."

# Each K's score, the best first.
Candidates = dict[int, float]


def rule_settings(budget: str, name: str, data: DatasetCard) -> Settings:
    return method_card(RULE).settings_for(budget, name, data)


def candidates_in(X: Any, settings: Settings) -> Candidates:
    estimator = build(method_card(RULE), settings, n_clusters="auto", seed=SEED, device="cpu")
    try:
        scores = estimator.fit(X).n_clusters_scores_
    except (ValueError, FloatingPointError) as error:
        raise WacbenchError(f"--clusters auto failed, so give a number: {error}") from error
    return {int(k): float(score) for k, score in scores.items()}


def candidates_for(name: str, data: DatasetCard, prepared: Prepared, budget: str) -> Candidates:
    settings = rule_settings(budget, name, data)
    features = data.features_digest or prepared.folder.name
    key = digest([features, settings, SEED, methods_code()])
    path = cache_folder() / "candidates" / f"{key[:24]}.json"
    with suppress(FileNotFoundError, DamagedFileError):
        return dict(read_json(path, CANDIDATES))
    log.warning("%s: %s", name, CHOOSING)
    # With one thread, as a job has, so that the pick does not depend on the number of cores.
    found = workers.call(partial(_of_prepared, data, prepared, settings), fork=False)
    write_json(path, CANDIDATES, list(found.items()))
    return found


def describe_pick(candidates: Candidates) -> str:
    best, *others = (f"{k} ({score:.3g})" for k, score in candidates.items())
    runners_up = f" Next come {', '.join(others[:RUNNERS_UP])}." if others else ""
    return f"DiWaC+'s rule picks K = {best}, without labels.{runners_up} A higher score is better."


def _of_prepared(data: DatasetCard, prepared: Prepared, settings: Settings) -> Candidates:
    return candidates_in(prepared.ensured(data).features()[0], settings)
