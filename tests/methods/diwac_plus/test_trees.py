import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs

from wacbench.methods.diwac_plus.trees import TIE_BREAK, cuts, spanning_tree
from wacbench.metrics import accuracy

POINTS = np.random.default_rng(0).normal(size=(60, 3))


@pytest.mark.parametrize("largest_radius", [0, 1.5])
def test_the_tree_is_as_short_as_scipys(largest_radius):
    radii, distances = np.linspace(0, largest_radius, 60), cdist(POINTS, POINTS)
    reach = np.maximum(distances, np.maximum.outer(radii, radii)) + TIE_BREAK * distances
    lengths = reach[*spanning_tree(POINTS, radii).T]
    assert lengths == pytest.approx(np.sort(minimum_spanning_tree(reach).data))


def test_without_a_least_size_the_cut_is_single_linkage():
    (found,) = cuts(spanning_tree(POINTS, np.zeros(60)), 5, [1])
    assert accuracy(fcluster(linkage(POINTS, "single"), 5, "maxclust"), found) == 1


def test_an_outlier_joins_its_nearest_group_and_k_is_reached_at_any_least_size():
    centres = [(0, 0), (12, 0), (90, 0)]
    points, labels = make_blobs([40, 40, 1], centers=centres, random_state=0)
    for found in cuts(spanning_tree(points, np.zeros(81)), 2, [5, 1000]):
        assert accuracy(labels.clip(max=1), found) == 1
