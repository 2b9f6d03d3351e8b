import numpy as np
import pytest
import scipy.sparse
from scipy.spatial.distance import cdist

from wacbench.analysis.typical import typical_rows


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_matrix])
def test_each_next_row_most_lowers_the_distance_to_a_chosen_one(form):
    X, expected = np.random.default_rng(0).normal(size=(40, 3)), []
    for _ in range(4):
        totals = [cdist(X, X[[*expected, row]]).min(axis=1).sum() for row in range(40)]
        expected.append(np.argmin(totals))
    assert typical_rows(form(X), np.zeros(40), 4) == expected


def test_no_two_are_equal_and_a_flawed_one_comes_last():
    X = np.repeat(np.random.default_rng(0).normal(size=(3, 50)), [9, 4, 2], axis=0)
    assert typical_rows(X, np.zeros(15), 5) == [0, 9, 13]
    assert typical_rows(X, np.arange(15) < 9, 5) == [9, 13, 0]
    assert typical_rows(np.zeros((3, 2)), np.zeros(3), 5) == [0]
