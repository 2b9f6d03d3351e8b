"""The two recipes that train an auto-encoder before any clustering."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.batches import steps_per_epoch
from wacbench.nn.devices import Precision, arithmetic, resolve_precision
from wacbench.nn.layers import train_in_bfloat16
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import SGD, Adam, Factors
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

Recipe = Literal["end-to-end", "layer-wise"]
Reconstruction = Literal["squared", "cross-entropy"]

DROPOUT = 0.2


@dataclass(frozen=True, kw_only=True)
class Pretraining:
    """All that an auto-encoder depends on, besides its data and its seed."""

    hidden: tuple[int, ...]
    code_size: int
    input_scale: float
    reconstruction: Reconstruction
    recipe: Recipe
    # Epochs for the end-to-end recipe, steps per pair of layers for the layer-wise one.
    length: int
    min_steps: int
    rate: float
    batch_size: int
    precision: Precision
    flush_denormals: bool
    onednn: bool

    def planned_steps(self, n_rows: int) -> int:
        if self.recipe == "end-to-end":
            return max(self.length * steps_per_epoch(n_rows, self.batch_size), self.min_steps)
        return (len(self.hidden) + 1 + 2) * self.length

    def untrained(self, n_features: int) -> AutoEncoder:
        autoencoder = AutoEncoder(n_features, self.hidden, self.code_size)
        if self.recipe == "layer-wise":
            for layer in autoencoder.modules():
                if isinstance(layer, nn.Linear):
                    nn.init.normal_(layer.weight, std=0.01)
        return autoencoder

    def run(self, rows: Rows, trainer: Trainer) -> AutoEncoder:
        precision = resolve_precision(self.precision, rows.device)
        with arithmetic(rows.device, precision, self.flush_denormals, self.onednn):
            with trainer.seeded("auto-encoder"):
                autoencoder = self.untrained(rows.n_features).to(rows.device)
            train_in_bfloat16(autoencoder, precision == "bfloat16")
            for stage in self.stages(autoencoder, rows):
                trainer.run(stage)
        return autoencoder.eval()

    def stages(self, autoencoder: AutoEncoder, rows: Rows) -> Iterator[Stage]:
        def whole_loss(x: Tensor) -> Tensor:
            output = autoencoder.decoder(autoencoder.encoder(x))
            return reconstruction_error(output, x, self.reconstruction)

        stage = partial(Stage, batch_size=self.batch_size, batch=rows.__getitem__)
        if self.recipe == "end-to-end":
            update = Update(whole_loss, Adam((autoencoder.parameters(), self.rate)))
            steps = self.planned_steps(len(rows))
            yield stage(name="pretrain", state=autoencoder, steps=steps, updates=[update])
            return

        # Xie et al. (2016): each pair of layers as a denoising auto-encoder, then all together.
        stage = partial(stage, state=autoencoder, schedule=self._stepped_schedule)
        encoder, decoder = autoencoder.encoder.layers, autoencoder.decoder.layers
        for depth in range(len(encoder)):
            pair = nn.ModuleList([encoder[depth], decoder[-1 - depth]])
            loss = partial(denoising_error, autoencoder, depth, self.reconstruction)
            updates = [self._halved_sgd(loss, pair)]
            yield stage(name=f"pretrain-pair-{depth + 1}", steps=self.length, updates=updates)
        updates = [self._halved_sgd(whole_loss, autoencoder)]
        yield stage(name="pretrain-stack", steps=2 * self.length, updates=updates)

    def _halved_sgd(self, loss: Callable[[Tensor], Tensor], layers: nn.Module) -> Update:
        weights = [p for p in layers.parameters() if p.ndim == 2]
        biases = [p for p in layers.parameters() if p.ndim == 1]
        optimiser = SGD((weights, self.rate), (biases, 2 * self.rate), momentum=0.9)
        return Update(lambda x: loss(x) / 2, optimiser)

    def _stepped_schedule(self, step: int) -> Factors:
        """At 50,000 steps a pair: a tenth of the rate every 20,000, full momentum by 1,000."""
        return Factors(
            rate=0.1 ** (5 * step // (2 * self.length)),
            momentum=min(1.0, 50 * (step + 1) / self.length),
        )


def reconstruction_error(output: Tensor, x: Tensor, kind: Reconstruction) -> Tensor:
    """The mean over rows and features. For cross-entropy, `output` holds logits."""
    if kind == "squared":
        return F.mse_loss(output, x)
    return F.binary_cross_entropy_with_logits(output, x)


def denoising_error(
    autoencoder: AutoEncoder, depth: int, kind: Reconstruction, x: Tensor
) -> Tensor:
    """How well one pair of layers rebuilds its clean input. The data and the code get no noise."""
    encoder, decoder = autoencoder.encoder, autoencoder.decoder
    reads_data, writes_code = depth == 0, depth == len(encoder.layers) - 1
    with torch.no_grad():
        clean = encoder(x, depth)
    hidden = encoder.layers[depth](clean if reads_data else F.dropout(clean, DROPOUT))
    if not writes_code:
        hidden = F.dropout(hidden.relu(), DROPOUT)
    output = decoder.layers[-1 - depth](hidden)
    if reads_data:
        return reconstruction_error(output, clean, kind)
    return F.mse_loss(output.relu(), clean)
