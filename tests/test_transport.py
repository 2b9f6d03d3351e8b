import numpy as np
import pytest
import scipy.sparse
from scipy.stats import wasserstein_distance, wasserstein_distance_nd

from wacbench.transport import euclidean_costs, one_versus_one, separation


def points(seed, n_rows=24, n_features=3):
    generator = np.random.default_rng(seed)
    clusters = generator.permutation(np.arange(n_rows) % 4 // 2 + (np.arange(n_rows) < 5))
    return generator.normal(size=(n_rows, n_features)) + clusters[:, None], clusters


def naive(X, clusters, distance):
    members = [clusters == k for k in set(clusters)]
    return sum(m.mean() * (1 - m.mean()) * distance(X[m], X[~m]) for m in members)


@pytest.mark.parametrize("seed", range(5))
def test_against_scipy(seed):
    X, clusters = points(seed)
    assert separation(X, clusters) == pytest.approx(naive(X, clusters, wasserstein_distance_nd))
    line, clusters = points(seed, 300, 1)
    assert separation(line, clusters) == pytest.approx(
        naive(line[:, 0], clusters, wasserstein_distance)
    )


@pytest.mark.parametrize("seed", range(5))
def test_its_properties(seed):
    X, clusters = points(seed)
    exact = separation(X, clusters)
    assert exact <= one_versus_one(euclidean_costs(X), clusters)
    assert separation(1e-9 * X, clusters) == pytest.approx(1e-9 * exact, rel=1e-6, abs=0)
    assert separation(X + 1e8, clusters.astype(str)) == pytest.approx(exact)
    assert separation(scipy.sparse.csr_matrix(X), clusters) == pytest.approx(exact)
    assert separation(X, 2 * clusters + np.arange(len(X)) % 2) >= exact
    assert exact - 1e-4 <= separation(X, clusters, method="sinkhorn") < 1.02 * exact
    assert separation(X, 0 * clusters) == separation(0 * X, clusters) == 0


def test_sinkhorn_with_a_far_outlier():
    X, clusters = points(0)
    X[0] = 1e4
    assert separation(X, clusters, method="sinkhorn") == pytest.approx(
        separation(X, clusters), 0.02
    )


def test_a_sample_is_the_same_for_every_partition():
    X, clusters = points(0, 200)
    sample = np.random.default_rng(3).choice(200, 30, replace=False)
    for partition in (clusters, clusters > 0):
        found = separation(X, partition, max_rows=30, random_state=3)
        assert found == separation(X[sample], partition[sample])


@pytest.mark.parametrize("options", [{"method": "greedy"}, {"max_rows": 10**6}, {"clusters": [0]}])
def test_bad_arguments(options):
    X, clusters = points(0)
    with pytest.raises(ValueError, match=next(iter(options))):
        separation(X, **{"clusters": clusters} | options)
