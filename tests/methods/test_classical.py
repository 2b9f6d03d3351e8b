import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_circles

from support.estimators import small
from wacbench.methods import FINCH, HDBSCAN, EVoC, Genie, KMeans, Leiden, Spectral, Ward
from wacbench.methods.leiden import without_small
from wacbench.methods.reaching_k import with_k_clusters
from wacbench.methods.spectral import cosine_embedding
from wacbench.metrics import accuracy


@pytest.mark.parametrize("method", [Spectral, HDBSCAN, Leiden, Genie])
def test_two_rings_are_found_from_a_sample_and_in_many_columns(method):
    X, labels = make_circles(900, noise=0.03, factor=0.4, random_state=0)
    wide = X @ np.random.default_rng(0).normal(size=(2, 30)) + 1000
    fitted = method(2, random_state=0, sample_rows=500, components=5).fit(wide)
    assert fitted.points_.shape == (500, 5)
    assert accuracy(labels, fitted.labels_) == 1


@pytest.mark.parametrize("method", [HDBSCAN, Leiden])
@pytest.mark.parametrize("k", [2, 4])
def test_a_method_without_k_is_brought_to_it_and_leaves_no_noise(method, k):
    centres = [[0, 0], [0, 5.5], [30, 0], [30, 5.5]]
    X, labels = make_blobs(600, centers=centres, random_state=0)
    clusters = method(k, random_state=0).fit_predict(X)
    assert set(clusters) == set(range(k))
    assert accuracy(labels // (4 // k), clusters) > 0.98


def test_cosine_ignores_a_rows_length():
    random = np.random.default_rng(0)
    labels = np.arange(90) % 3
    X = (np.eye(3)[labels] + 0.05 * random.random((90, 3))) * random.lognormal(0, 2, (90, 1))
    plain, cosine = (small(Ward, cosine=flag).fit_predict(X) for flag in (False, True))
    assert accuracy(labels, plain) < 0.6 < accuracy(labels, cosine) == 1


@pytest.mark.parametrize(
    "estimator", [Leiden(3, neighbours=5), Spectral(3, affinity="cosine")], ids=str
)
def test_tight_groups_of_near_copies_do_not_become_the_clusters(estimator):
    """As in short texts: each group is a part of the graph that no link leaves."""
    random = np.random.default_rng(0)
    labels = np.arange(300) % 3
    X = np.eye(3)[labels] + 0.4 * random.random((300, 3))
    copies = np.repeat(X[:6], 7, axis=0) + 1e-4 * random.random((42, 3))
    clusters = estimator.set_params(random_state=0).fit_predict(np.vstack([X, copies]))
    assert accuracy(labels, clusters[:300]) > 0.95


def test_the_cosine_embedding_spans_the_first_eigenvectors_of_the_full_graph():
    X = np.random.default_rng(0).random((40, 6))
    unit = X / np.linalg.norm(X, axis=1, keepdims=True)
    affinity = unit @ unit.T
    degrees = affinity.sum(axis=1)
    vectors = np.linalg.eigh(affinity / np.sqrt(np.outer(degrees, degrees))).eigenvectors[:, -3:]
    expected = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    found = cosine_embedding(X, 3)
    assert found @ found.T == pytest.approx(expected @ expected.T)


def test_a_small_community_joins_the_one_that_it_is_best_linked_to_or_is_noise():
    groups = np.array([0, 0, 0, 1, 1, 1, 2, 3, 3])
    links = np.array([[0, 6], [3, 6], [4, 6], [7, 8], [2, 3]])
    assert without_small(groups, links, least_size=3).tolist() == [0, 0, 0, 1, 1, 1, 1, -1, -1]


def test_the_k_largest_of_the_next_finer_partition_stay():
    points = np.array([[0.0], [1], [2], [7], [10], [11], [12]])
    one, three, seven = np.zeros(7, int), np.array([5, 5, -1, 2, 8, 8, 8]), np.arange(7)
    assert with_k_clusters(points, [one, seven, three], 2).tolist() == [0, 0, 0, 1, 1, 1, 1]
    assert with_k_clusters(points, [one - 1], 2).tolist() == [0] * 7


def test_hdbscan_takes_the_leaves_where_excess_of_mass_cannot_reach_k():
    centres = [[0, 0], [0, 4], [60, 0], [60, 4]]
    X, labels = make_blobs(800, centers=centres, random_state=0)
    assert accuracy(labels, HDBSCAN(4, random_state=0).fit_predict(X)) > 0.9


@pytest.mark.parametrize("estimator", [EVoC(2, cosine=False), FINCH(2, distance="euclidean")])
def test_groups_in_one_direction_are_parted_when_distances_are_asked_for(estimator):
    X, labels = make_blobs(200, centers=[[20, 20], [40, 40]], random_state=0)
    assert accuracy(labels, estimator.set_params(random_state=0).fit_predict(X)) == 1


def test_kmeans_finds_the_same_clusters_by_its_algorithm_for_large_data(monkeypatch):
    rows = make_blobs(300, 60, centers=8, cluster_std=9, random_state=0)[0]
    expected = KMeans(5, random_state=0).fit(rows)
    monkeypatch.setattr("wacbench.methods.kmeans.ELKAN_VALUES", 0)
    assert np.array_equal(KMeans(5, random_state=0).fit_predict(rows), expected.labels_)
