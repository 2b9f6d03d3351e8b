"""An ordinary fit, for the experiments that differ from Table 1 only in their data or settings."""

from wacbench.datasets.shuffling import in_source_order
from wacbench.jobs import steps
from wacbench.jobs.steps import JobInput, JobOutput


def fit(given: JobInput) -> JobOutput:
    found = steps.fit(given)
    found.facts["clusters_in_use"] = len(set(found.arrays["clusters"]))
    if given.autoencoder and given.estimator.code_size == 1:
        codes = given.autoencoder.encode(given.X * given.estimator.input_scale)
        found.arrays["line"] = in_source_order(codes[:, 0])
    return found
