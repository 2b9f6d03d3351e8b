"""Figures 3 and 4: a Gaussian mixture as a Wasserstein GAN's whole generator, beside EM."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.cluster import kmeans_plusplus
from torch import Tensor, nn

from wacbench.datasets.shuffling import in_source_order
from wacbench.experiments.shared.open_settings import CRITICS
from wacbench.jobs.steps import JobInput, JobOutput
from wacbench.nn.devices import resolve_device
from wacbench.nn.em import EM
from wacbench.nn.loop import Trainer
from wacbench.nn.mixture import BoundedMixture, FixedMixture
from wacbench.nn.optimisers import Adam, Factors
from wacbench.nn.stage import Stage, Update
from wacbench.transport import transport_cost

BATCH_SIZE, CRITIC_HIDDEN, CRITIC_STEPS, CRITIC_RATE, RATE = 256, (32, 32), 3, 1e-2, 1.5e-3
HELD_OUT = 1000
Parameters = dict[str, NDArray[Any]]


def fit(given: JobInput, activation: str, steps: int) -> JobOutput:
    """The start has round, equal components on k-means++'s seeds. Both rates fall to zero."""
    held_out, train = given.X[:HELD_OUT], torch.tensor(given.X[HELD_OUT:])
    k, width = given.n_clusters, train.shape[1]
    start = {
        "weights": np.full(k, 1 / k),
        "means": kmeans_plusplus(train.numpy(), k, random_state=given.seed)[0],
        "covariances": np.tile(np.eye(width) * float(train.var()) / 4, (k, 1, 1)),
    }
    mixtures = {
        "start": start,
        "wasserstein": _adversarial_fit(given, train, start, activation, steps),
        "em": EM(k, "full", starts=10).parameters(train, len(train), given.seed),
    }
    found = JobOutput({"distance": {}})
    for name, mixture in mixtures.items():
        drawn = draw(mixture, 2 * HELD_OUT, given.seed)
        found.facts["distance"][name] = transport_cost(cdist(held_out, drawn))
        found.arrays.update({f"{name}/{part}": values for part, values in mixture.items()})
    clusters = FixedMixture(**mixtures["wasserstein"])(torch.tensor(given.X)).argmax(dim=1)
    by_em = FixedMixture(**mixtures["em"])(torch.tensor(given.X)).argmax(dim=1)
    found.arrays["clusters"] = in_source_order(clusters.int().numpy())
    found.arrays["clusters/em"] = in_source_order(by_em.int().numpy())
    return found


def draw(mixture: Parameters, n_rows: int, seed: int) -> NDArray[Any]:
    """Each component gives its exact share, which keeps the distance steady."""
    random = np.random.default_rng(seed)
    parts = zip(mixture["weights"], mixture["means"], mixture["covariances"], strict=True)
    return np.concatenate(
        [random.multivariate_normal(m, c, round(float(w) * n_rows)) for w, m, c in parts]
    )


def _adversarial_fit(
    given: JobInput, train: Tensor, start: Parameters, activation: str, steps: int
) -> Parameters:
    device = resolve_device(given.device)
    trainer, data = Trainer(len(train), device, given.seed, given.monitor), train.to(device)
    mixture = BoundedMixture(FixedMixture(**start), train).to(device)
    with trainer.seeded("critic"):
        critic = CRITICS[activation](train.shape[1], CRITIC_HIDDEN, 1).to(device)

    def distance(real: Tensor) -> Tensor:
        """Eq. 9, with no decoder."""
        noise = torch.randn(given.n_clusters, len(real) // 2, real.shape[1], device=device)
        values = critic.forward(torch.cat([real, mixture.reparameterise(noise).flatten(0, 1)]))
        by_cluster = values[len(real) :].view(given.n_clusters, -1).mean(dim=1)
        return values[: len(real)].mean() - mixture.proportions() @ by_cluster

    ascent = Update(lambda x: -distance(x), Adam((critic.parameters(), CRITIC_RATE)), CRITIC_STEPS)
    descent = Update(distance, Adam((mixture.parameters(), RATE)))
    state = nn.ModuleList([mixture, critic])
    common: dict[str, Any] = {"state": state, "batch_size": BATCH_SIZE, "batch": data.__getitem__}
    trainer.run(Stage(name="warm-up", steps=steps // 10, updates=[ascent], **common))
    trainer.run(
        Stage(
            name="core",
            steps=steps,
            updates=[ascent, descent],
            schedule=lambda step: Factors(rate=1 - step / steps),
            **common,
        )
    )
    cholesky = mixture.cholesky()
    fitted = mixture.proportions(), mixture.means, cholesky @ cholesky.mT
    return {name: v.detach().double().cpu().numpy() for name, v in zip(start, fitted, strict=True)}
