"""Whole fits on a pretend CUDA device, where a stray CPU tensor or `.numpy()` fails."""

import numpy as np
import pytest
import scipy.sparse
import torch
from sklearn.base import clone
from torch.overrides import TorchFunctionMode

from support.estimators import IMAGE_SHAPE, NEURAL, MemoryMonitor, blobs, small
from support.pretend_cuda import pretend_cuda
from wacbench.methods import DEC, GAR, ClusterGAN, DiWaC, DiWaCPlus, GeWaC, VaDE
from wacbench.models import load_model, save_model
from wacbench.nn import rows

X = blobs(60)[0]
SPARSE = scipy.sparse.csr_matrix(X)


@pytest.mark.parametrize(
    ("estimator", "data"),
    [
        *((small(method), X) for method in NEURAL),
        (small(DEC, pretrain_recipe="layer-wise", pretrain_layer_steps=3), SPARSE),
        (small(VaDE, mixture_start="kmeans"), SPARSE),
        (small(ClusterGAN, image_shape=IMAGE_SHAPE, max_steps=6), X),
        (small(DiWaCPlus, kind="images", image_shape=IMAGE_SHAPE), X),
        (small(DiWaCPlus, kind="text"), SPARSE),
        (small(DiWaCPlus, search=True), X),
        (small(DiWaCPlus), X[:, :2]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_fit_its_resumption_and_its_saved_model_are_the_cpus(tmp_path, estimator, data):
    expected = clone(estimator).set_params(onednn=False).fit(data).labels_
    with pretend_cuda():
        fitted, whole = clone(estimator).set_params(device="auto"), MemoryMonitor()
        assert np.array_equal(fitted.fit(data, monitor=whole).labels_, expected)
        assert all(tensor.is_cuda for tensor in fitted.model_.state_dict().values())
        stored, _ = whole.remains[len(whole.remains) * 2 // 3]
        assert np.array_equal(fitted.fit(data, monitor=MemoryMonitor(stored)).labels_, expected)
        save_model(fitted, tmp_path / "model")
        assert np.array_equal(load_model(tmp_path / "model").predict(data), expected)
        if isinstance(fitted, GeWaC):
            assert fitted.sample(0, 2).shape == (2, X.shape[1])
    assert np.array_equal(load_model(tmp_path / "model", "cpu").predict(data), expected)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda x: x.numpy(),
        lambda x: np.asarray(x[0] * 2),
        lambda x: x + torch.ones(2),
        lambda x: torch.ones(2)[x[0].long()],
        lambda x: torch.nn.Linear(2, 2)(x),
    ],
)
def test_that_mistakes_are_caught(mistake):
    with pretend_cuda(), pytest.raises((TypeError, RuntimeError), match="cuda:0"):
        mistake(torch.zeros(2, 2).to("cuda"))


@pytest.mark.parametrize(("precision", "switch"), [("float32", "ieee"), ("tf32", "tf32")])
def test_the_precision_covers_convolutions_too(precision, switch):
    backends, seen = (torch.backends.cuda.matmul, torch.backends.cudnn.conv), set()
    before, monitor = [backend.fp32_precision for backend in backends], MemoryMonitor()
    monitor.progress = lambda *_: seen.update(backend.fp32_precision for backend in backends)
    with pretend_cuda():
        small(GAR, device="cuda", precision=precision, epochs=1).fit(X, monitor=monitor)
    assert (seen, [backend.fp32_precision for backend in backends]) == ({switch}, before)


@pytest.mark.parametrize("method", [DiWaC, GeWaC, DEC])
def test_no_solver_meets_all_rows_at_once(method, monkeypatch):
    class Sizes(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            if function in (torch.linalg.solve_triangular, torch.cdist):
                sizes.extend(size for tensor in args[:2] for size in tensor.shape)
            return function(*args, **kwargs or {})

    expected, sizes = small(method).fit(X), []
    monkeypatch.setattr(rows, "KERNEL_ROWS", 40)
    with Sizes():
        fitted = small(method).fit(X)
    assert max(sizes) == 40
    assert np.array_equal(fitted.start_labels_, expected.start_labels_)
    assert np.array_equal(fitted.labels_, expected.labels_)
