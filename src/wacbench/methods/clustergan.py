"""ClusterGAN: Mukherjee, Asnani, Lin and Kannan (2019), latent space clustering in GANs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.settings import Count, ImageShape, Positive, Steps, Widths
from wacbench.methods.standalone import KMeansOnFeatures, checked_image_shape
from wacbench.nn.centres import closeness
from wacbench.nn.layers import Conv, Deconv, FlattenMaps, Stack, UnflattenMaps
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

NOISE_SPREAD, SLOPE, BETAS = 0.1, 0.2, (0.5, 0.9)
PENALTY_WEIGHT = NOISE_WEIGHT = CLUSTER_WEIGHT = 10.0

Networks = tuple[Stack, Stack, Stack]


@dataclass(kw_only=True, eq=False, repr=False)
class ClusterGAN(KMeansOnFeatures):
    """A Wasserstein GAN from noise and a one-hot cluster, with an encoder that recovers both.

    The clusters are those of k-means on what the encoder makes of the real rows. With an
    `image_shape` the networks are convolutional, and otherwise dense, of widths `hidden`.

    Parameters
    ----------
    image_shape
        The images' height and width. None gives dense networks.
    channels
        Of the first convolution.
    dense_size
        The width of the dense layer beside the convolutions.
    hidden
        The widths of the dense networks.
    noise_size
        The dimensions of the noise.
    rate
        Adam's rate. None is 2e-3 on images, and otherwise 5e-4.
    critic_steps
        The critic's steps in a round.
    max_steps
        The number of rounds.
    """

    image_shape: ImageShape | None = None
    channels: Count = 16
    dense_size: Count = 256
    hidden: Widths = (256, 256)
    noise_size: Count = 30
    batch_size: Count = 64
    rate: Positive | None = None
    critic_steps: Count = 5
    max_steps: Steps = 4000

    def _check_rows(self, X: Any) -> None:
        if self.image_shape is not None:
            checked_image_shape(self.image_shape, X.shape[1])
            self._require_unit_range(X, "the generator of images")
        if X.shape[0] < 2 * self.critic_steps:
            raise ValueError(f"{X.shape[0]} rows are too few for {self.critic_steps} critic steps")

    def _model(self, n_rows: int) -> nn.Module:
        latent = self.noise_size + self.n_clusters
        if self.image_shape is None:
            networks = dense_networks(self.n_features_in_, self.hidden, latent)
        else:
            shape = checked_image_shape(self.image_shape, self.n_features_in_)
            networks = convolutional_networks(shape, self.channels, self.dense_size, latent)
        return ClusterGANModel(networks, self.noise_size, self.n_clusters)

    def _stages(self, model: "ClusterGANModel", rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        def generator_loss(x: Tensor) -> Tensor:
            return model.generator_loss(*model.draw(len(x) // self.critic_steps))

        adam = partial(Adam, betas=BETAS)
        rate = self.rate or (5e-4 if self.image_shape is None else 2e-3)
        critic = adam((model.critic.parameters(), rate))
        both = adam(([*model.generator.parameters(), *model.encoder.parameters()], rate))
        yield Stage(
            name="rounds",
            state=model,
            steps=self.max_steps,
            batch_size=self.critic_steps * self.batch_size,
            batch=rows.__getitem__,
            updates=[
                Update(
                    model.critic_loss, critic, self.critic_steps, splits_batch=True, name="critic"
                ),
                Update(generator_loss, both, name="generator"),
            ],
            after=lambda: self._fit_centres(model, rows, trainer),
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.max_steps


class ClusterGANModel(nn.Module):
    centres: Tensor

    def __init__(self, networks: Networks, noise_size: int, n_clusters: int) -> None:
        super().__init__()
        self.generator, self.critic, self.encoder = networks
        self.sizes = [noise_size, n_clusters]
        self.register_buffer("centres", torch.zeros(n_clusters, noise_size + n_clusters))

    def forward(self, x: Tensor) -> Tensor:
        return closeness(self.features(x), self.centres)

    def features(self, x: Tensor) -> Tensor:
        noise, logits = self.encoder(x).split(self.sizes, dim=1)
        return torch.cat([noise, logits.softmax(dim=1)], dim=1)

    def draw(self, n: int) -> tuple[Tensor, Tensor]:
        """Noise, and one-hot clusters."""
        device, (noise_size, n_clusters) = self.centres.device, self.sizes
        clusters = torch.randint(n_clusters, (n,), device=device)
        noise = NOISE_SPREAD * torch.randn(n, noise_size, device=device)
        return noise, torch.eye(n_clusters, device=device)[clusters]

    def critic_loss(self, real: Tensor) -> Tensor:
        with torch.no_grad():
            fake = self.generator(torch.cat(self.draw(len(real)), dim=1))
        between = torch.lerp(fake, real, torch.rand(len(real), 1, device=real.device))
        between.requires_grad_()
        (slope,) = torch.autograd.grad(self.critic(between).sum(), between, create_graph=True)
        penalty = (torch.linalg.vector_norm(slope, dim=1) - 1).square().mean()
        on_fake, on_real = self.critic(torch.cat([fake, real])).chunk(2)
        loss: Tensor = on_fake.mean() - on_real.mean() + PENALTY_WEIGHT * penalty
        return loss

    def generator_loss(self, noise: Tensor, clusters: Tensor) -> Tensor:
        fake = self.generator(torch.cat([noise, clusters], dim=1))
        found_noise, logits = self.encoder(fake).split(self.sizes, dim=1)
        loss: Tensor = (
            -self.critic(fake).mean()
            + NOISE_WEIGHT * F.mse_loss(found_noise, noise)
            + CLUSTER_WEIGHT * F.cross_entropy(logits, clusters)
        )
        return loss


def dense_networks(n_features: int, hidden: Sequence[int], latent: int) -> Networks:
    def network(*widths: int) -> Stack:
        layers = [(nn.Linear(*pair), nn.LeakyReLU(SLOPE)) for pair in pairwise(widths)]
        return Stack(*[layer for pair in layers for layer in pair][:-1])

    return _started(
        network(latent, *hidden[::-1], n_features),
        network(n_features, *hidden, 1),
        network(n_features, *hidden, latent),
    )


def convolutional_networks(
    shape: tuple[int, int], channels: int, dense: int, latent: int
) -> Networks:
    """Each convolution halves or doubles the sides, so they are padded to a multiple of 4."""
    extra_rows, extra_columns = -shape[0] % 4, -shape[1] % 4
    grid = 2 * channels, (shape[0] + extra_rows) // 4, (shape[1] + extra_columns) // 4
    flat, halving = grid[0] * grid[1] * grid[2], (4, 2, 1)

    def reader(outputs: int) -> Stack:
        return Stack(
            nn.Unflatten(1, (1, *shape)),
            nn.ZeroPad2d((0, extra_columns, 0, extra_rows)),
            *(Conv(1, channels, *halving), nn.LeakyReLU(SLOPE)),
            *(Conv(channels, 2 * channels, *halving), nn.LeakyReLU(SLOPE), FlattenMaps()),
            *(nn.Linear(flat, dense), nn.LeakyReLU(SLOPE)),
            nn.Linear(dense, outputs),
        )

    generator = Stack(
        *(nn.Linear(latent, dense), nn.BatchNorm1d(dense), nn.ReLU()),
        *(nn.Linear(dense, flat), UnflattenMaps(*grid), nn.BatchNorm2d(grid[0]), nn.ReLU()),
        Deconv(2 * channels, channels, *halving),
        *(nn.BatchNorm2d(channels), nn.ReLU()),
        *(Deconv(channels, 1, *halving), nn.Sigmoid()),
        nn.ZeroPad2d((0, -extra_columns, 0, -extra_rows)),
        nn.Flatten(),
    )
    return _started(generator, reader(1), reader(latent))


def _started(generator: Stack, critic: Stack, encoder: Stack) -> Networks:
    for network in (generator, critic, encoder):
        layers = [m for m in network if isinstance(m, nn.Linear | nn.Conv2d | nn.ConvTranspose2d)]
        for layer in layers:
            nn.init.zeros_(layer.get_parameter("bias"))
            nn.init.normal_(layer.weight, std=0.02)
        if network is not generator:
            nn.init.xavier_uniform_(layers[-1].weight)
    return generator, critic, encoder
