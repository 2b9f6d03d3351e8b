"""A view: the sampled rows in one set of coordinates, each linked to its nearest others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray
from torch import Tensor

from wacbench.methods.diwac_plus.embedding import Embedding
from wacbench.methods.diwac_plus.kinds import ViewName
from wacbench.nn.neighbours import nearest

# From the fitted embedding and a batch of rows.
COORDINATES: dict[ViewName, Callable[[Any, Tensor], Tensor]] = {
    "embedding": Embedding.forward,
    "components": Embedding.plain,
    "columns": lambda _, x: x,
    "ranks": lambda embedding, x: embedding.features.ranks(x),
}


@dataclass(frozen=True)
class View:
    # (N, D)
    points: NDArray[Any]
    # (N, neighbours), the nearest first: each link's other end, and its length.
    links: NDArray[Any]
    lengths: NDArray[Any]


def linked(points: Tensor, neighbours: int) -> dict[str, NDArray[Any]]:
    lengths, links = nearest(points, points, neighbours + 1)
    return {"links": links[:, 1:].cpu().numpy(), "lengths": lengths[:, 1:].cpu().numpy()}
