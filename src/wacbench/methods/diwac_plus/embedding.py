"""Principal components, found a block of rows at a time, and the embedding made of them."""

from collections.abc import Callable, Sequence
from functools import cache

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.nn.linear import times_transposed_anywhere

PASSES, SPARE_AXES = 5, 20
# Added to each variance before whitening, as a share of the largest.
VARIANCE_FLOOR = 1e-5
# Features up to this many are kept between passes, and not computed again.
KEPT_FEATURES = 1024
PLAIN_COMPONENTS = 100
# Components this much shorter than the sphere's radius lie on a part of it that is all but flat.
FLATTENING = 100


def principal_axes(
    block: Callable[[Tensor], Tensor], parts: Sequence[Tensor], count: int, centred: bool = True
) -> tuple[Tensor, Tensor, Tensor]:
    """The centre (D,), leading axes (D, count) and their variances, by subspace iteration.

    The rows are `block(part)` for each part. Neither they nor a D by D matrix is held whole.
    """
    n_rows = sum(map(len, parts))
    mean = torch.stack([block(part).double().sum(dim=0) for part in parts]).sum(dim=0) / n_rows
    centre = mean.float() * centred
    width = min(count + SPARE_AXES, len(centre))
    image = torch.randn(len(centre), width, device=centre.device, dtype=torch.float64)
    for _ in range(1 if width == len(centre) else PASSES):
        basis = torch.linalg.qr(image).Q
        image, across = torch.zeros_like(basis), basis.T.float()
        for part in parts:
            x = block(part) - centre
            image += times_transposed_anywhere(x.T, times_transposed_anywhere(across, x)) / n_rows
    if not image.isfinite().all():
        raise FloatingPointError("non-finite features")
    variances, turns = torch.linalg.eigh(basis.T @ image)
    axes = basis @ turns.flip(1)[:, :count]
    return centre, axes.float(), variances.flip(0)[:count].clamp(min=0).float()


class UnitRows(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return F.normalize(x)


class Embedding(nn.Module):
    """Partly whitened principal components of some features, put on a sphere and then centred."""

    centre: Tensor
    axes: Tensor
    offset: Tensor
    spread: Tensor

    def __init__(self, features: nn.Module, n_features: int, components: int) -> None:
        super().__init__()
        self.features, self.width = features, min(components, n_features) + 1
        self.register_buffer("centre", torch.zeros(n_features))
        self.register_buffer("axes", torch.zeros(n_features, self.width - 1))
        self.register_buffer("offset", torch.zeros(self.width))
        self.register_buffer("spread", torch.ones(()))

    def forward(self, x: Tensor) -> Tensor:
        """(B, D) -> (B, width), of mean square length 1 over the fitted rows."""
        return self._placed(self.features(x))

    def plain(self, x: Tensor) -> Tensor:
        """(B, D) -> the leading principal components, with their own variances."""
        plain: Tensor = (self.features(x) - self.centre) @ F.normalize(
            self.axes[:, :PLAIN_COMPONENTS], dim=0
        )
        return plain

    def _placed(self, features: Tensor) -> Tensor:
        components = (features - self.centre) @ self.axes
        # One more coordinate, of an average size, keeps a row's distance from the centre.
        # Without it, data of two features would be left with its angles alone.
        return (F.normalize(F.pad(components, (0, 1), value=1.0)) - self.offset) / self.spread

    def fit(
        self,
        block: Callable[[Tensor], Tensor],
        parts: Sequence[Tensor],
        whitening: float,
        centred: bool,
        flat: bool = False,
    ) -> None:
        """`whitening` goes from 0, which keeps the variances, to 1, which makes them equal."""

        def computed(part: Tensor) -> Tensor:
            features: Tensor = self.features(block(part))
            return features

        features = cache(computed) if len(self.centre) <= KEPT_FEATURES else computed
        centre, axes, variances = principal_axes(features, parts, self.width - 1, centred)
        scales = (variances + VARIANCE_FLOOR * variances[0]) ** (-whitening / 2)
        scales /= (variances * scales.square()).mean().sqrt() * (FLATTENING if flat else 1)
        # Rows that are all the same have no scale.
        self.centre, self.axes = centre, axes * scales.nan_to_num(0.0, 0.0)
        points = torch.cat([self._placed(features(part)) for part in parts])
        self.offset = points.mean(dim=0)
        self.spread = points.var(dim=0, correction=0).sum().sqrt().clamp(min=1e-6)
