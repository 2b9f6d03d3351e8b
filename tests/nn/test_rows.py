import numpy as np
import pytest
import scipy.sparse
import torch

from wacbench.nn.batches import Batches
from wacbench.nn.rows import Rows

CPU = torch.device("cpu")


@pytest.mark.parametrize("density", [0, 0.02, 0.5])
def test_sparse_batches_equal_dense_ones(density):
    X = scipy.sparse.random(1500, 30, density, "csr", np.float32, random_state=0)
    index = torch.tensor([0, 1499, 7, 7, 800])
    for stored in (X, X.toarray()):
        rows = Rows(stored, CPU, scale=2.0)
        assert np.array_equal(rows[index], 2 * X.toarray()[index])
        assert np.array_equal(rows.map(lambda block: block), 2 * X.toarray())


def test_each_shuffled_epoch_has_every_row_in_batches_of_one_size():
    batches = Batches(10, 4, "shuffled", 0, CPU)
    first, second = ([batches[s].tolist() for s in steps] for steps in (range(3), range(3, 6)))
    assert first != second
    for epoch in (first, second):
        assert np.shape(epoch) == (3, 4)
        assert set(np.ravel(epoch)) == set(range(10))


@pytest.mark.parametrize("order", ["shuffled", "stored", "uniform"])
def test_a_batch_depends_on_its_step_alone(order):
    batches = Batches(10, 4, order, 0, CPU)
    in_turn = [batches[step].tolist() for step in range(8)]
    assert Batches(10, 4, order, 0, CPU)[7].tolist() == in_turn[7]
