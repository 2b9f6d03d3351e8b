"""DiWaC+'s defaults: one set for each kind of data."""

from dataclasses import dataclass, replace
from typing import Literal, Self

Kind = Literal["images", "dense", "text", "shapes"]

# Dense rows of up to so many features are shapes.
SHAPE_FEATURES = 3
FEWEST_NEIGHBOURS = 5
# Fewer rows than these get fewer heads and steps in proportion, down to the next two.
FULL_EFFORT_ROWS, FEWEST_HEADS, FEWEST_STEPS = 8000, 32, 150


@dataclass(frozen=True, kw_only=True)
class KindSettings:
    # The estimator's settings of these names override them.
    components: int = 300
    whitening: float = 0.0
    graph_rows: int = 20_000
    neighbours: int = 10
    heads: int = 128
    search_steps: int = 0
    walk_length: int = 4
    pieces: int = 1
    copy_steps: int = 400
    max_steps: int = 0

    # Whether links follow the plain principal components, and not the embedding.
    plain_links: bool = False
    # A row's neighbours are at most this share of an average cluster.
    neighbourhood: float = 1 / 6
    # Diffusion proposes a partition for each.
    times: tuple[float, ...] = (2.0,)
    mixture: Literal["gaussian", "multinomial"] | None = None
    # The walks that judge the proposals, and the `balance` of their separation.
    judging_length: int = 32
    balance: float = 0.5

    def sized(self, n_rows: int) -> Self:
        def shrunk(count: int, fewest: int) -> int:
            return min(count, max(fewest, count * n_rows // FULL_EFFORT_ROWS))

        return replace(
            self,
            heads=shrunk(self.heads, FEWEST_HEADS),
            search_steps=shrunk(self.search_steps, FEWEST_STEPS),
            copy_steps=shrunk(self.copy_steps, FEWEST_STEPS),
            max_steps=shrunk(self.max_steps, FEWEST_STEPS),
        )

    def links_for(self, n_points: int, n_clusters: int) -> int:
        most = max(FEWEST_NEIGHBOURS, int(self.neighbourhood * n_points / n_clusters))
        return min(self.neighbours, most, n_points - 1)


DEFAULTS: dict[Kind, KindSettings] = {
    "images": KindSettings(
        components=100,
        whitening=0.5,
        walk_length=16,
        max_steps=1000,
        times=(0.5, 1.0, 2.0, 4.0),
        balance=0.125,
    ),
    "dense": KindSettings(whitening=0.45, search_steps=300, plain_links=True, mixture="gaussian"),
    "text": KindSettings(
        graph_rows=10_000,
        neighbours=400,
        walk_length=3,
        neighbourhood=1 / 4,
        times=(0.25, 0.5, 1.0, 2.0, 4.0),
        mixture="multinomial",
        judging_length=2,
    ),
    "shapes": KindSettings(
        graph_rows=10_000, copy_steps=0, plain_links=True, mixture="gaussian", balance=0.0
    ),
}
