from functools import partial

import numpy as np
import pytest
import scipy.sparse
import torch
from scipy.spatial.distance import cdist

from support.estimators import blobs, small
from wacbench.methods import IMSAT
from wacbench.nn import neighbours
from wacbench.nn.sampling import subsample


@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize("blocks", [(7, 3), (7, 11), (1024, 8192)])
def test_blocks_find_what_a_table_of_all_distances_does(monkeypatch, blocks, offset):
    monkeypatch.setattr(neighbours, "QUERY_ROWS", blocks[0])
    monkeypatch.setattr(neighbours, "CANDIDATE_ROWS", blocks[1])
    points = (np.random.default_rng(0).normal(size=(70, 5)) + offset).astype(np.float32)
    distances, indices = neighbours.nearest(*torch.tensor(points).split([20, 50]), k=4)
    table = cdist(points[:20], points[20:])
    assert np.array_equal(indices, table.argsort(axis=1)[:, :4])
    assert distances.numpy() == pytest.approx(np.sort(table, axis=1)[:, :4], abs=1e-4)


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_matrix])
@pytest.mark.parametrize("sampled", [150, 40])
def test_imsats_radius_is_a_share_of_the_distance_to_another_row(monkeypatch, sampled, form):
    monkeypatch.setattr("wacbench.nn.rows.subsample", lambda n, limit, _: subsample(n, limit, 0))
    X = blobs()[0]
    fitted = small(IMSAT, epochs=0, neighbours=3, neighbour_rows=sampled, input_scale=2)
    table = cdist(2 * X, 2 * X)
    np.fill_diagonal(table, np.inf)
    third = np.sort(table[:, subsample(len(X), sampled, 0)], axis=1)[:, 2]
    assert fitted.fit(form(X)).model_.radii.numpy() == pytest.approx(0.25 * third, abs=1e-4)


def test_the_search_never_uses_tf32_and_leaves_the_switch_as_it_was(monkeypatch, request):
    products, seen = torch.backends.cuda.matmul, []
    product = neighbours.times_transposed_anywhere

    def watched(*factors):
        seen.append(products.fp32_precision)
        return product(*factors)

    monkeypatch.setattr(neighbours, "times_transposed_anywhere", watched)
    request.addfinalizer(partial(setattr, products, "fp32_precision", products.fp32_precision))
    products.fp32_precision = "tf32"
    neighbours.nearest(torch.eye(3), torch.eye(3), 2)
    assert (seen, products.fp32_precision) == (["ieee"], "tf32")
