"""DEPICT: Ghasedi Dizaji, Herandi, Deng, Cai and Huang (2017), deep clustering by a convolutional
auto-encoder and relative entropy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from sklearn.metrics import normalized_mutual_info_score
from torch import Tensor, nn

from wacbench.methods.dec import sharpened
from wacbench.methods.initial_centres import Init, initial_centres
from wacbench.methods.neural import finite
from wacbench.methods.settings import Count, ImageShape, Positive, Share, Steps
from wacbench.methods.standalone import StandaloneClusterer, checked_image_shape
from wacbench.nn.batches import steps_per_epoch
from wacbench.nn.centres import closeness
from wacbench.nn.layers import Conv, Deconv, FlattenMaps, MixedPrecision, UnflattenMaps
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Check, Stage, Update
from wacbench.nn.stopping import BestWeights

DROPOUT, HIDDEN_WEIGHT, HELD_OUT = 0.1, 0.1, 0.1
# Epochs without a better held-out score.
PRETRAIN_PATIENCE, HEAD_PATIENCE = 100, 6


@dataclass(kw_only=True, eq=False, repr=False)
class DEPICT(StandaloneClusterer):
    """A denoising auto-encoder with a softmax head, which learns first k-means' clusters of its
    codes and then its own balanced, sharpened ones.

    Parameters
    ----------
    image_shape
        The images' height and width.
    channels
        Of the convolutions.
    rate
        Adam's rate after pretraining.
    pretrain_rate
        Adam's rate in pretraining.
    pretrain_epochs
        The most epochs of pretraining. It keeps its best weights by a held-out loss.
    head_epochs
        The most epochs of learning k-means' clusters.
    epochs
        The most epochs of the last stage.
    target
        That of the authors' "code", or of their "paper".
    target_tolerance
        Stop once the target's mean squared change is smaller.
    init
        Which clustering of the codes the head first learns: "kmeans", "gmm", "ward" or "spectral".
    kmeans_starts
        k-means' restarts. The lowest inertia is kept.
    kmeans_rows
        That clustering is of at most so many random rows.
    """

    _block_rows = 256

    image_shape: ImageShape | None = None
    channels: Count = 50
    batch_size: Count = 100
    rate: Positive = 1e-3
    pretrain_rate: Positive = 1e-3
    pretrain_epochs: Steps = 4
    head_epochs: Steps = 1
    epochs: Steps = 6
    target: Literal["code", "paper"] = "code"
    target_tolerance: Share = 1e-7
    init: Init = "kmeans"
    kmeans_starts: Count = 40
    kmeans_rows: Count = 20_000

    def _check_rows(self, X: Any) -> None:
        checked_image_shape(self.image_shape, X.shape[1])
        self._require_unit_range(X, "DEPICT")

    def _model(self, n_rows: int) -> nn.Module:
        shape = checked_image_shape(self.image_shape, self.n_features_in_)
        return DEPICTModel(DEPICTNetwork(shape, self.channels, self.n_clusters), n_rows)

    def _stages(self, model: "DEPICTModel", rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        network, best = model.network, model.best
        n_trained = _n_trained(len(rows))
        trained, held_out = rows.shuffled(trainer.seed_for("split")).tensor_split([n_trained])
        epoch = steps_per_epoch(n_trained, self.batch_size)

        def until_no_better(score: Callable[[], float], patience: int) -> dict[str, Any]:
            return {
                "state": model,
                "n_rows": n_trained,
                "batch_size": self.batch_size,
                "check": Check(epoch, lambda step: best.check(network, step, score(), patience)),
                "after": lambda: best.restore(network, score()),
            }

        yield Stage(
            name="pretrain",
            moves_clusters=False,
            steps=self.pretrain_epochs * epoch,
            batch=lambda index: rows[trained[index]],
            updates=[Update(network.denoising_loss, Adam((network.coding(), self.pretrain_rate)))],
            **until_no_better(
                lambda: -float(rows.map(network.clean_errors, held_out).mean()), PRETRAIN_PATIENCE
            ),
        )

        def start_head() -> None:
            start = trainer.cached_fit("kmeans", partial(self._kmeans, network, rows))
            network.head.weight.copy_(F.normalize(torch.tensor(start["centres"])))
            model.target.copy_(torch.eye(self.n_clusters)[torch.tensor(start["clusters"])])

        def agreement() -> float:
            found = rows.map(network, held_out), model.target[held_out]
            return float(normalized_mutual_info_score(*(f.argmax(dim=1).cpu() for f in found)))

        yield Stage(
            name="head",
            steps=self.head_epochs * epoch,
            batch=lambda index: (rows[trained[index]], model.target[trained[index]]),
            updates=[Update(network.loss, Adam((network.parameters(), self.rate)))],
            before=start_head,
            **until_no_better(agreement, HEAD_PATIENCE),
        )

        def refresh(step: int) -> str | None:
            target = balanced(rows.map(network).exp(), self.target)
            change = float(F.mse_loss(target, model.target))
            model.target.copy_(target)
            return "converged" if step > 0 and change < self.target_tolerance else None

        whole_epoch = steps_per_epoch(len(rows), self.batch_size)
        yield Stage(
            name="cluster",
            state=model,
            steps=self.epochs * whole_epoch,
            batch_size=self.batch_size,
            batch=lambda index: (rows[index], model.target[index]),
            updates=[Update(network.loss, Adam((network.parameters(), self.rate)))],
            check=Check(whole_epoch, refresh),
        )

    def _planned_steps(self, n_rows: int) -> int:
        epoch, whole = (steps_per_epoch(n, self.batch_size) for n in (_n_trained(n_rows), n_rows))
        return (self.pretrain_epochs + self.head_epochs) * epoch + self.epochs * whole

    def _codes(self, x: Tensor) -> Tensor:
        assert isinstance(self.model_, DEPICTModel)
        return self.model_.network.codes(x)

    def _kmeans(self, network: "DEPICTNetwork", rows: Rows, seed: int) -> dict[str, NDArray[Any]]:
        codes = finite(rows.map(network.codes, rows.sample(self.kmeans_rows, seed)), "features")
        found = initial_centres(codes, self.n_clusters, self.init, self.kmeans_starts, seed)
        centres = torch.tensor(found["centres"], device=rows.device)
        clusters = rows.map(lambda x: closeness(network.codes(x), centres).argmax(dim=1))
        return found | {"clusters": clusters.cpu().numpy()}

    def _start_labels(self, trainer: Trainer) -> Tensor:
        return torch.tensor(trainer.library_fits["kmeans"]["clusters"])


def _n_trained(n_rows: int) -> int:
    return n_rows - max(1, round(HELD_OUT * n_rows))


def balanced(p: Tensor, form: Literal["code", "paper"]) -> Tensor:
    """The target q from p (N, K). The authors' code uses the square of their paper's."""
    squared = sharpened(p.clamp(min=1e-12))
    return squared if form == "code" else F.normalize(squared.sqrt(), p=1)


class DEPICTModel(nn.Module):
    target: Tensor

    def __init__(self, network: "DEPICTNetwork", n_rows: int) -> None:
        super().__init__()
        self.network, self.best = network, BestWeights(network)
        self.register_buffer("target", torch.zeros(n_rows, network.head.out_features))

    def forward(self, x: Tensor) -> Tensor:
        log_p: Tensor = self.network(x)
        return log_p


class DEPICTNetwork(MixedPrecision):
    """Its layers are the image from -1 to 1, two maps of features, and the code."""

    def __init__(self, shape: tuple[int, int], channels: int, n_clusters: int) -> None:
        super().__init__()
        self.shape = shape
        height, width = ((side // 2 - 2) // 2 + 1 for side in shape)
        self.first, self.second = Conv(1, channels, 4, 2), Conv(channels, channels, 5, 2, 2)
        self.to_code = nn.Linear(channels * height * width, n_clusters)
        self.from_code = nn.Linear(n_clusters, channels * height * width)
        self.undo_second = Deconv(channels, channels, 5, 2, 2)
        self.undo_first = Deconv(channels, 1, 4, 2)
        self.head = nn.Linear(n_clusters, n_clusters)
        for layer in self.children():
            nn.init.xavier_uniform_(layer.get_parameter("weight"))
            nn.init.zeros_(layer.get_parameter("bias"))
        self.flatten, self.unflatten = FlattenMaps(), UnflattenMaps(channels, height, width)

    def coding(self) -> list[nn.Parameter]:
        return [p for name, p in self.named_parameters() if not name.startswith("head.")]

    def forward(self, x: Tensor) -> Tensor:
        return F.log_softmax(self.head(self.codes(x)), dim=1)

    def codes(self, x: Tensor) -> Tensor:
        return self.encode(x, noisy=False)[-1]

    def encode(self, x: Tensor, noisy: bool) -> list[Tensor]:
        noise = partial(F.dropout, p=DROPOUT, training=noisy)
        image = 2 * x.view(-1, 1, *self.shape) - 1
        with self.products(x):
            first = F.leaky_relu(self.first(noise(image)))
            second = F.leaky_relu(self.second(noise(first)))
            code = self.to_code(self.flatten(second))
        return [image, first, second, code.float().tanh()]

    def errors(self, code: Tensor, clean: list[Tensor]) -> Tensor:
        """For each row, how badly the decoder rebuilds the clean layers from `code`."""
        with self.products(code):
            second = self.unflatten(F.leaky_relu(self.from_code(code)))
            first = F.leaky_relu(self.undo_second(second, clean[1].shape[2:]))
            image = self.undo_first(first, clean[0].shape[2:])
        squares: list[Tensor] = [
            self.flatten(rebuilt - layer).float().square().mean(dim=1)
            for rebuilt, layer in zip((image.float().tanh(), first, second), clean, strict=False)
        ]
        return squares[0] + HIDDEN_WEIGHT * (squares[1] + squares[2])

    def clean_errors(self, x: Tensor) -> Tensor:
        clean = self.encode(x, noisy=False)
        return self.errors(clean[-1], clean)

    def denoising_loss(self, x: Tensor) -> Tensor:
        return self.errors(self.encode(x, noisy=True)[-1], self.encode(x, noisy=False)).mean()

    def loss(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        x, target = batch
        code = self.encode(x, noisy=True)[-1]
        rebuilding = self.errors(code, self.encode(x, noisy=False)).mean()
        return rebuilding + F.cross_entropy(self.head(code), target)
