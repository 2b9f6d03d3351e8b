"""The background chapter's Figures 7 to 9: two moons, reduced to one dimension."""

from typing import Any

import numpy as np
from sklearn.decomposition import PCA, KernelPCA

from wacbench.datasets.shuffling import in_source_order
from wacbench.jobs.steps import JobInput, JobOutput


def project(given: JobInput, gamma: float | None = None) -> JobOutput:
    """By the auto-encoder if there is one, by kernel PCA given `gamma`, and otherwise by PCA."""
    codes: Any
    if given.autoencoder:
        codes = given.autoencoder.encode(given.X)
    elif gamma:
        kernel_pca = KernelPCA(1, kernel="rbf", gamma=gamma, random_state=given.seed)
        codes = kernel_pca.fit_transform(given.X.astype(np.float64))
    else:
        codes = PCA(1).fit_transform(given.X)
    return JobOutput(arrays={"line": in_source_order(codes[:, 0].astype(np.float32))})
