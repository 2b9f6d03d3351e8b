"""Training epochs beside ClustPy's: the same network, rows, batch size and steps."""

from itertools import pairwise

import numpy as np
import pytest
import torch

from wacbench.methods import AEGMM, DEC, VaDE
from wacbench.nn.linear import onednn_applies, times_transposed

WIDTHS = [784, 500, 500, 2000, 10]
BATCH, STEPS_PER_EPOCH = 256, 20
X = np.random.default_rng(0).random((BATCH * STEPS_PER_EPOCH, WIDTHS[0]), np.float32)
# A fit's start and its final assignment are timed too, so these outweigh them.
EPOCHS = {"cpu": 4, "cuda": 50}

GPU = pytest.mark.gpu
DEVICES = ["cpu", pytest.param("cuda", marks=GPU)]
VARIANTS = [
    pytest.param("cpu", {}, id="cpu, float32"),
    pytest.param("cpu", {"onednn": False}, id="cpu, float32 without oneDNN"),
    pytest.param("cpu", {"precision": "auto"}, id="cpu, auto precision"),
    pytest.param("cuda", {}, id="cuda, eager", marks=GPU),
    pytest.param("cuda", {"cuda_graph": True}, id="cuda, graph", marks=GPU),
    pytest.param(
        "cuda", {"cuda_graph": True, "precision": "tf32"}, id="cuda, graph, tf32", marks=GPU
    ),
]


@pytest.fixture
def measure(benchmark):
    def timed(what, device, work):
        def finished():
            work()
            if device == "cuda":
                torch.cuda.synchronize()

        benchmark.group = f"{what}, {EPOCHS[device]} epochs, {device}"
        benchmark.pedantic(finished, rounds=4)

    return timed


@pytest.fixture(scope="module")
def peer():
    return pytest.importorskip("clustpy.deep")


@pytest.fixture(scope="module")
def untrained():
    return AEGMM(pretrain_epochs=0, device="cpu", random_state=0).pretrain(X)


@pytest.mark.parametrize(("device", "settings"), VARIANTS)
def test_autoencoder(measure, device, settings):
    estimator = AEGMM(pretrain_epochs=EPOCHS[device], device=device, random_state=0, **settings)
    measure("auto-encoder", device, lambda: estimator.pretrain(X))


@pytest.mark.parametrize("device", DEVICES)
def test_autoencoder_clustpy(measure, peer, device):
    def fit():
        network = peer.neural_networks.FeedforwardAutoencoder(WIDTHS, activation_fn=torch.nn.ReLU)
        network.to(device).fit(n_epochs=EPOCHS[device], batch_size=BATCH, data=X)

    measure("auto-encoder", device, fit)


@pytest.mark.parametrize("device", DEVICES)
def test_autoencoder_plain_torch(measure, device):
    """The loop of torch's tutorials: a DataLoader, and Adam as it comes."""

    def fit():
        layers = []
        for number, pair in enumerate(pairwise(WIDTHS + WIDTHS[-2::-1]), start=1):
            layers.append(torch.nn.Linear(*pair))
            # The code and the output are linear.
            if number % 4:
                layers.append(torch.nn.ReLU())
        network = torch.nn.Sequential(*layers).to(device)
        adam = torch.optim.Adam(network.parameters())
        batches = torch.utils.data.DataLoader(torch.tensor(X), BATCH, shuffle=True)
        for _ in range(EPOCHS[device]):
            for x in (batch.to(device) for batch in batches):
                adam.zero_grad()
                torch.nn.functional.mse_loss(network(x), x).backward()
                adam.step()

    measure("auto-encoder", device, fit)


def test_autoencoder_bare_products(measure):
    """The same 23 products a step, by the same routine, and nothing else."""
    product = times_transposed if onednn_applies(torch.device("cpu")) else lambda a, b: a @ b.T
    layers = [
        (torch.randn(BATCH, inputs), torch.randn(outputs, inputs), torch.randn(BATCH, outputs))
        for inputs, outputs in pairwise(WIDTHS + WIDTHS[-2::-1])
    ]

    def products():
        for _ in range(EPOCHS["cpu"] * STEPS_PER_EPOCH):
            for number, (x, weight, gradient) in enumerate(layers):
                product(x, weight)
                product(gradient.T, x.T)
                if number:
                    product(gradient, weight.T)

    measure("auto-encoder", "cpu", products)


@pytest.mark.parametrize(("device", "settings"), VARIANTS)
def test_dec(measure, untrained, device, settings):
    """With a new target from all rows in every epoch. ClustPy takes its target from the batch."""
    schedule = {"max_steps": EPOCHS[device] * STEPS_PER_EPOCH, "refresh_every": STEPS_PER_EPOCH}
    estimator = DEC(
        kmeans_starts=1, tolerance=0, device=device, random_state=0, **schedule, **settings
    )
    measure("DEC", device, lambda: estimator.fit(X, autoencoder=untrained))


@pytest.mark.parametrize("device", DEVICES)
def test_dec_clustpy(measure, peer, device):
    network = peer.neural_networks.FeedforwardAutoencoder(WIDTHS, activation_fn=torch.nn.ReLU)
    network.fitted = True
    estimator = peer.DEC(
        10,
        batch_size=BATCH,
        clustering_epochs=EPOCHS[device],
        optimizer_class=torch.optim.SGD,
        clustering_optimizer_params={"lr": 0.01, "momentum": 0.9},
        neural_network=network,
        initial_clustering_params={"n_init": 1},
        device=torch.device(device),
        random_state=0,
    )
    measure("DEC", device, lambda: estimator.fit(X))


@pytest.mark.parametrize(("device", "settings"), VARIANTS)
def test_vade(measure, untrained, device, settings):
    schedule = {"epochs": EPOCHS[device], "batch_size": BATCH, "rate": 1e-4, "decay": 1}
    estimator = VaDE(
        reconstruction="cross-entropy",
        em_starts=1,
        device=device,
        random_state=0,
        **schedule,
        **settings,
    )
    measure("VaDE", device, lambda: estimator.fit(X, autoencoder=untrained))


@pytest.mark.parametrize("device", DEVICES)
def test_vade_clustpy(measure, peer, device):
    network = peer.neural_networks.VariationalAutoencoder(WIDTHS, activation_fn=torch.nn.ReLU)
    network.fitted = True
    estimator = peer.VaDE(
        10,
        batch_size=BATCH,
        neural_network=network,
        clustering_epochs=EPOCHS[device],
        initial_clustering_params={"n_init": 1, "covariance_type": "diag"},
        device=torch.device(device),
        random_state=0,
    )
    measure("VaDE", device, lambda: estimator.fit(X))
