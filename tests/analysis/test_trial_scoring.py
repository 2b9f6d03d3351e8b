from itertools import combinations_with_replacement

import numpy as np
import pytest

from wacbench.experiments.generation.scoring import score
from wacbench.experiments.shared.scoring import interval_accuracy, snapshots


@pytest.mark.parametrize("seed", range(20))
def test_the_best_cuts_are_those_of_trying_every_cut(seed):
    random = np.random.default_rng(seed)
    labels = np.arange(18) % 3
    line = (random.permutation(3)[labels] + random.normal(size=18)).round()
    order = np.array(sorted(range(3), key=lambda k: np.median(line[labels == k])))
    places = [-np.inf, *(np.unique(line) + 0.5)]
    expected = max(
        np.mean(order[np.searchsorted(cuts, line)] == labels)
        for cuts in combinations_with_replacement(places, 2)
    )
    assert interval_accuracy(labels, line) == pytest.approx(expected)


def test_snapshots_are_scored_on_their_own_rows():
    arrays = {"sample": np.array([5, 0, 4, 1]), "snapshots": np.array([[0, 1, 0, 1], [0, 0, 0, 1]])}
    assert snapshots(np.array([0, 0, 0, 1, 1, 1]), arrays) == {"course": [1, 0.75]}


def test_a_centroid_shows_the_class_of_its_nearest_rows():
    arrays = {"clusters": np.array([1, 1, 1, 0, 0, 0]), "nearest": np.array([[0, 1, 4], [0, 1, 2]])}
    scores = score(np.array([0, 0, 0, 1, 1, 1]), arrays)
    assert (scores["matched"], scores["shown"]) == ([1, 0], [0, 0])
