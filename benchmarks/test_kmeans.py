"""Our k-means beside scikit-learn's default algorithm, on one thread as in a job."""

import numpy as np
import pytest
import sklearn.cluster
from threadpoolctl import threadpool_limits

from wacbench.datasets.card import dataset_card
from wacbench.methods import KMeans
from wacbench.planning.plan import prepared_data

STARTS = 3


@pytest.fixture(scope="module")
def found():
    """By data set, the clusters of the algorithm that ran first."""
    return {}


@pytest.mark.parametrize("dataset", ["mnist", "fashion-mnist", "hhar"])
@pytest.mark.parametrize("algorithm", ["ours", "lloyd"])
def test_kmeans(benchmark, found, dataset, algorithm):
    card = dataset_card(dataset)
    X = prepared_data(dataset, card).ensured(card).features()[0]
    ours = KMeans(card.n_classes, starts=STARTS, random_state=0)
    lloyd = sklearn.cluster.KMeans(card.n_classes, n_init=STARTS, random_state=0)
    benchmark.group = f"k-means on {dataset}, {STARTS} starts"
    with threadpool_limits(1):
        clusters = benchmark.pedantic((ours if algorithm == "ours" else lloyd).fit_predict, [X])
    # The two algorithms round differently, which can move a row on a boundary.
    assert np.mean(clusters != found.setdefault(dataset, clusters)) < 1e-3
