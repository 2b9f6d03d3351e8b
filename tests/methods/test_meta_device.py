"""Every loss and its backward pass on the `meta` device, which holds no values.

A read-back or a stray CPU tensor fails here, as it would stall or fail on a GPU.
"""

import numpy as np
import pytest
import scipy.sparse
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from support.estimators import IMAGE_SHAPE, REFINING, STANDALONE, blobs, small
from wacbench.methods import AEGMM, ClusterGAN, DiWaCPlus, GeWaC, VaDE
from wacbench.methods.diwac_plus.heads import Heads
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.rows import Rows

META = torch.device("meta")
X = blobs()[0]


class OnlyMeta(TorchDispatchMode):
    """Matrix products on `meta` would accept CPU tensors."""

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        for value in tree_leaves((args, kwargs)):
            if isinstance(value, torch.Tensor) and value.device != META:
                raise RuntimeError(f"{operation} got a tensor on {value.device}")
        return operation(*args, **(kwargs or {}))


def take_a_step_of_each(stages):
    updates = 0
    for stage in stages:
        stage.state.train()
        with OnlyMeta():
            batch = stage.batch(torch.zeros(stage.batch_size, dtype=torch.long, device=META))
            for update in stage.updates:
                gradients = torch.autograd.grad(update.loss(batch), update.optimiser.parameters)
                assert {gradient.device for gradient in gradients} == {META}
                updates += 1
    assert updates


@pytest.mark.parametrize("rows", [X, scipy.sparse.csr_matrix(X)], ids=["dense", "sparse"])
@pytest.mark.parametrize(
    "estimator",
    [
        *map(small, REFINING),
        small(VaDE, reconstruction="cross-entropy"),
        small(GeWaC, proportions="learned"),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_methods_losses(estimator, rows):
    model = estimator.fit(X).model_.to(META)
    codes = torch.empty(len(X), estimator.code_size, device=META)
    take_a_step_of_each(estimator._stages(model, Rows(rows, META), codes))


@pytest.mark.parametrize("rows", [X, scipy.sparse.csr_matrix(X)], ids=["dense", "sparse"])
@pytest.mark.parametrize(
    "estimator",
    [
        *(small(method) for method in STANDALONE if method is not DiWaCPlus),
        small(ClusterGAN, image_shape=IMAGE_SHAPE),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_standalone_methods_losses(estimator, rows):
    model = estimator.fit(X).model_.to(META)
    trainer = Trainer(len(X), META, 0, Monitor())
    take_a_step_of_each(estimator._stages(model, Rows(rows, META), trainer))


def test_the_losses_of_diwac_plus():
    """Between its two stages it reads the proposals back, so they are taken one by one."""
    estimator = small(DiWaCPlus).fit(X)
    predictor, width = estimator.model_.to(META), estimator.model_.embedding.width
    points, links = torch.empty(len(X), width), torch.zeros(len(X), 5, dtype=torch.long)
    points, links, searchers = points.to(META), links.to(META), Heads(width, 3, 4).to(META)
    take_a_step_of_each([estimator._search(searchers, points, links, steps=1)])
    take_a_step_of_each([estimator._copy(predictor, points, links[:, 0], steps=1)])


@pytest.mark.parametrize("recipe", ["end-to-end", "layer-wise"])
def test_pretraining_losses(recipe):
    pretraining = small(AEGMM, pretrain_recipe=recipe)._pretraining()
    network = pretraining.untrained(X.shape[1]).to(META)
    take_a_step_of_each(pretraining.stages(network, Rows(X, META)))


@pytest.mark.parametrize(
    "mistake", [lambda x: x @ torch.tensor(np.eye(2)).float(), lambda x: x.sum().item()]
)
def test_that_mistakes_are_caught(mistake):
    with pytest.raises(RuntimeError), OnlyMeta():
        mistake(torch.empty(2, 2, device=META))
