import numpy as np
import pytest
import scipy.sparse
import torch
from scipy.spatial.distance import cdist

from support.estimators import blobs, small
from wacbench.methods import TEMI
from wacbench.methods.temi import weighted_pointwise_losses


def test_the_loss_pair_by_pair():
    random, beta = np.random.default_rng(0), 0.6
    students, teachers = random.dirichlet(np.ones(4), (2, 3, 10))
    priors = random.dirichlet(np.ones(4), (3, 1))
    expected = np.zeros(3)
    for row in range(10):
        partner = (row + 5) % 10
        weight = np.mean([teacher[row] @ teacher[partner] for teacher in teachers])
        for head in range(3):
            terms = (students[head, row] * teachers[head, partner]) ** beta / priors[head, 0]
            expected[head] -= weight * np.log(terms.sum()) / 10
    logs = torch.tensor(students).log(), torch.tensor(teachers).log()
    assert weighted_pointwise_losses(*logs, torch.tensor(priors), beta).numpy() == pytest.approx(
        expected
    )


def test_a_row_is_paired_with_its_nearest_others_and_the_lowest_loss_picks_the_head():
    X = blobs()[0]
    fitted = small(TEMI, neighbours=5).fit(X)
    nearest = np.argsort(cdist(X, X), axis=1)[:, 1:6]
    assert np.array_equal(np.sort(fitted.model_.graph.neighbours), np.sort(nearest))
    by_head = fitted.model_.teachers(torch.tensor(X)).argmax(dim=2)
    assert np.array_equal(fitted.labels_, by_head[fitted.model_.losses.argmin()])
    assert len({tuple(clusters.tolist()) for clusters in by_head}) > 1


def test_by_the_cosine_an_empty_text_is_nobodys_neighbour():
    counts = np.random.default_rng(0).random((120, 200), np.float32)
    counts[counts < 0.9] = 0
    counts[:20] = 0
    fitted = small(TEMI, neighbours=5, cosine=True).fit(scipy.sparse.csr_matrix(counts))
    found = fitted.model_.graph.neighbours.numpy()
    expected = 20 + cdist(counts[20:], counts[20:], "cosine").argsort(axis=1)[:, 1:6]
    assert np.array_equal(np.sort(found[20:]), np.sort(expected))
    assert found.min() >= 20
