import numpy as np
import pytest
import torch
import torch.nn.functional as F

from support.estimators import MemoryMonitor, blobs, small
from wacbench.methods import AEGMM
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.pretraining import denoising_error, reconstruction_error


def test_reconstruction_errors_against_their_formulas():
    generator = np.random.default_rng(0)
    output, x = generator.normal(size=(5, 4)), generator.random((5, 4))
    p = 1 / (1 + np.exp(-output))
    naive = {
        "squared": (output - x) ** 2,
        "cross-entropy": -x * np.log(p) - (1 - x) * np.log(1 - p),
    }
    for kind, errors in naive.items():
        found = reconstruction_error(torch.tensor(output), torch.tensor(x), kind)
        assert found.item() == pytest.approx(errors.mean())


def test_denoising_errors_against_their_formulas(monkeypatch):
    # Halving stands in for the noise, so that each place where it enters shows.
    monkeypatch.setattr(F, "dropout", lambda values, share: values / 2)
    torch.manual_seed(0)
    network, x = AutoEncoder(6, (5, 4), 3), torch.randn(9, 6)
    e, d = network.encoder.layers, network.decoder.layers
    h1 = e[0](x).relu()
    h2 = e[1](h1).relu()
    naive = [
        d[2](h1 / 2) - x,
        d[1](e[1](h1 / 2).relu() / 2).relu() - h1,
        d[0](e[2](h2 / 2)).relu() - h2,
    ]
    for depth, error in enumerate(naive):
        torch.testing.assert_close(
            denoising_error(network, depth, "squared", x), error.square().mean()
        )


@pytest.mark.parametrize(
    "settings",
    [
        {"pretrain_epochs": 100},
        {"pretrain_recipe": "layer-wise", "pretrain_layer_steps": 1000, "hidden": (64,)},
    ],
)
def test_each_recipe_beats_the_mean_row_in_the_steps_that_it_planned(settings):
    X = 4 * blobs()[0] - 2
    estimator, monitor = small(AEGMM, **settings), MemoryMonitor()
    network = estimator.pretrain(X, monitor=monitor)
    rebuilt = network.decoder(network.encoder(torch.tensor(X))).detach().numpy()
    assert np.mean((rebuilt - X) ** 2) < X.var(axis=0).mean() / 4
    taken = sum(checkpoint.facts["step"] for checkpoint in monitor.stored.values())
    assert taken == estimator._pretraining().planned_steps(len(X))
