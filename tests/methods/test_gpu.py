"""On a real GPU. `make gpu` can also run them with the CPU in its place."""

import os

import numpy as np
import pytest
import scipy.sparse
import torch

from support.estimators import NEURAL, MemoryMonitor, blobs, small
from wacbench.methods import AEGMM, DEC, IDEC, N2D, DiWaC, DiWaCLiteral
from wacbench.nn.mixture import FixedMixture

pytestmark = pytest.mark.gpu

DEVICE = os.environ.get("WACBENCH_TEST_DEVICE", "cuda")
X = blobs()[0]
# A bare machine has no umap-learn, and N2D trains only what AE+GMM does.
TRAINED = [method for method in NEURAL if method is not N2D]


def losses(method, rows=X, **settings):
    monitor = MemoryMonitor()
    small(method, **settings).fit(rows, monitor=monitor)
    return np.concatenate([values for _, _, values in monitor.losses])


def scores(fitted):
    return fitted._scores(fitted._on_device(X))


def test_the_gpu_is_the_default():
    weight = next(small(AEGMM, device="auto").fit(X).model_.parameters())
    assert weight.device.type == torch.device(DEVICE).type


def test_more_rows_than_one_triangular_solve_can_take():
    mixture = FixedMixture(np.ones(2) / 2, np.eye(2), np.stack([np.eye(2), 3 * np.eye(2)]))
    codes = torch.randn(685_071, 2)
    expected = mixture(codes)
    torch.testing.assert_close(mixture.to(DEVICE)(codes.to(DEVICE)).cpu(), expected)


# The other methods draw noise, and a GPU has its own generator.
@pytest.mark.parametrize("method", [AEGMM, DEC, IDEC, DiWaC, DiWaCLiteral])
def test_losses_agree_with_the_cpus(method):
    assert losses(method, device=DEVICE) == pytest.approx(losses(method), rel=1e-2, abs=1e-4)


@pytest.mark.parametrize("method", TRAINED)
@pytest.mark.parametrize("precision", ["float32", "tf32", "bfloat16"])
@pytest.mark.parametrize("rows", [X, scipy.sparse.csr_matrix(X)], ids=["dense", "sparse"])
def test_a_cuda_graph_takes_the_eager_steps(method, precision, rows):
    eager, graphed = (
        losses(method, rows, device=DEVICE, precision=precision, cuda_graph=graph)
        for graph in (False, True)
    )
    assert graphed == pytest.approx(eager, rel=1e-3, abs=1e-5)


@pytest.mark.parametrize("method", TRAINED)
@pytest.mark.parametrize("cuda_graph", [False, True], ids=["eager", "graph"])
def test_a_fit_resumes(method, cuda_graph):
    estimator, whole = small(method, device=DEVICE, cuda_graph=cuda_graph), MemoryMonitor()
    expected = scores(estimator.fit(X, monitor=whole))
    stored, _ = whole.remains[-3]
    resumed = scores(estimator.fit(X, monitor=MemoryMonitor(stored)))
    assert resumed == pytest.approx(expected, abs=1e-4)
