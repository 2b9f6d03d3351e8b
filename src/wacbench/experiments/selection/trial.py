"""Model selection over K, by every rule."""

import numpy as np

from wacbench.jobs.steps import JobInput, JobOutput
from wacbench.selection.search import select


def choose_k(given: JobInput, values: list[int]) -> JobOutput:
    def progress(value: int) -> None:
        given.monitor.say(f"K = {value}")

    found = select(given.estimator, given.X, values, random_state=given.seed, progress=progress)
    facts = {"picks": found.picks, "modes": found.modes, "failures": found.failures}
    return JobOutput(facts, {f"score/{rule}": np.array(v) for rule, v in found.scores.items()})
