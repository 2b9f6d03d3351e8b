from itertools import permutations

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn import metrics as sk

from wacbench.metrics import accuracy, ami, ari, nce, nmi, nmi_arithmetic, purity

METRICS = [accuracy, nmi, nce, nmi_arithmetic, ari, ami, purity]


def random_labels(seed):
    generator = np.random.default_rng(seed)
    n_classes, n_clusters = generator.integers(2, 6, size=2)
    return generator.integers(n_classes, size=40), generator.integers(n_clusters, size=40)


def test_worked_example():
    counts = np.array([[5, 1, 0], [1, 4, 1], [0, 2, 6], [3, 0, 1]])
    clusters, classes = (np.repeat(i.ravel(), counts.ravel()) for i in np.indices(counts.shape))
    scores = [metric(classes, clusters) for metric in (accuracy, nmi, nce, nmi_arithmetic)]
    assert scores == pytest.approx([0.625, 0.245186, 0.310208, 0.393814], abs=1e-6)
    assert purity(classes, clusters) == (5 + 4 + 6 + 3) / 24


def test_ami_takes_away_the_mean_information_of_all_orders_of_the_clusters():
    classes, clusters = np.array([0, 0, 0, 1, 1, 2, 2]), np.array([0, 0, 1, 1, 1, 1, 1])

    def information(found):
        sizes = [np.bincount(labels) for labels in (classes, found, 3 * np.array(found) + classes)]
        return entropy(sizes[0]) + entropy(sizes[1]) - entropy(sizes[2])

    chance = np.mean([information(order) for order in set(permutations(clusters))])
    most = (entropy(np.bincount(classes)) + entropy(np.bincount(clusters))) / 2
    expected = (information(clusters) - chance) / (most - chance)
    assert ami(classes, clusters) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_accuracy_is_the_best_of_all_matchings(seed):
    classes, clusters = random_labels(seed)
    best = max(np.mean(np.array(names)[clusters] == classes) for names in permutations(range(5)))
    assert accuracy(classes, clusters) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(20))
def test_against_scikit_learn(seed):
    classes, clusters = random_labels(seed)
    shared = sk.mutual_info_score(classes, clusters)
    joint = entropy(np.bincount(classes * 10 + clusters))
    assert nmi(classes, clusters) == pytest.approx(shared / joint)
    assert nce(classes, clusters) == pytest.approx((entropy(np.bincount(classes)) - shared) / joint)
    assert nmi_arithmetic(classes, clusters) == pytest.approx(
        sk.normalized_mutual_info_score(classes, clusters)
    )
    assert ari(classes, clusters) == pytest.approx(sk.adjusted_rand_score(classes, clusters))


@pytest.mark.parametrize("classes", [["b", "b", "a", "c"], [7, 7, 7, 7]])
def test_a_perfect_clustering_under_other_names(classes):
    clusters = -np.unique(classes, return_inverse=True)[1]
    assert [metric(classes, clusters) for metric in METRICS] == pytest.approx([1, 1, 0, 1, 1, 1, 1])


def test_one_cluster_scores_the_largest_class():
    assert [m([0, 0, 0, 1], [5] * 4) for m in METRICS] == pytest.approx([0.75, 0, 1, 0, 0, 0, 0.75])


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("arguments", [([0, 1], [0]), ([], []), ([[0, 1]], [[0, 1]])])
def test_shapes_are_checked(metric, arguments):
    with pytest.raises(ValueError, match="equally long"):
        metric(*arguments)
