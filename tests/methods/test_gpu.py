import numpy as np
import pytest
import scipy.sparse

from support.estimators import NEURAL, MemoryMonitor, blobs, small
from wacbench.methods import AEGMM, DEC, IDEC, N2D, DiWaC, DiWaCLiteral

pytestmark = pytest.mark.gpu

X = blobs()[0]
# A bare machine has no umap-learn, and N2D trains only what AE+GMM does.
TRAINED = [method for method in NEURAL if method is not N2D]


def losses(method, rows=X, **settings):
    monitor = MemoryMonitor()
    small(method, **settings).fit(rows, monitor=monitor)
    return np.concatenate([values for _, _, values in monitor.losses])


def scores(fitted):
    return fitted._scores(fitted._resident(X))


def test_the_gpu_is_the_default():
    assert next(small(AEGMM, device="auto").fit(X).model_.parameters()).is_cuda


# The other methods draw noise, and a GPU has its own generator.
@pytest.mark.parametrize("method", [AEGMM, DEC, IDEC, DiWaC, DiWaCLiteral])
def test_losses_agree_with_the_cpus(method):
    assert losses(method, device="cuda") == pytest.approx(losses(method), rel=1e-2, abs=1e-4)


@pytest.mark.parametrize("method", TRAINED)
@pytest.mark.parametrize("precision", ["float32", "tf32", "bfloat16"])
@pytest.mark.parametrize("rows", [X, scipy.sparse.csr_matrix(X)], ids=["dense", "sparse"])
def test_a_cuda_graph_takes_the_eager_steps(method, precision, rows):
    eager, graphed = (
        losses(method, rows, device="cuda", precision=precision, cuda_graph=graph)
        for graph in (False, True)
    )
    assert graphed == pytest.approx(eager, rel=1e-3, abs=1e-5)


@pytest.mark.parametrize("method", TRAINED)
@pytest.mark.parametrize("cuda_graph", [False, True])
def test_a_fit_resumes(method, cuda_graph):
    estimator, whole = small(method, device="cuda", cuda_graph=cuda_graph), MemoryMonitor()
    expected = scores(estimator.fit(X, monitor=whole))
    stored, _ = whole.remains[-3]
    resumed = scores(estimator.fit(X, monitor=MemoryMonitor(stored)))
    assert resumed == pytest.approx(expected, abs=1e-4)
