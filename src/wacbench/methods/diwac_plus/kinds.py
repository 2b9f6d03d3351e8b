"""DiWaC+'s defaults: one set for each kind of data."""

from dataclasses import dataclass
from typing import Literal

from wacbench.methods.diwac_plus.counting import Rule, cheeger_ratio, stability

Kind = Literal["images", "dense", "text", "shapes"]

# Dense rows of up to so many features are shapes.
SHAPE_FEATURES = 3
FEWEST_NEIGHBOURS = 5


@dataclass(frozen=True, kw_only=True)
class KindSettings:
    # The estimator's settings of these names override them.
    components: int = 300
    whitening: float = 0.0
    graph_rows: int = 20_000
    neighbours: int = 10
    walk_length: int = 4
    pieces: int = 1
    search: bool = False
    mixtures: bool = True
    network: bool = True
    last_stage: bool = False

    # Whether links follow the plain principal components, and not the embedding.
    plain_links: bool = False
    # Whether the mixture is of multinomials on the rows, and not of Gaussians.
    words: bool = False
    # A row's neighbours are at most this share of an average cluster.
    neighbourhood: float = 1 / 6
    # Diffusion proposes a partition for each.
    times: tuple[float, ...] = (2.0,)
    # The walks that judge the proposals, and the `balance` of their separation.
    judging_length: int = 32
    balance: float = 0.5
    counting_rule: Rule = stability

    def links_for(self, n_points: int, n_clusters: int) -> int:
        most = max(FEWEST_NEIGHBOURS, int(self.neighbourhood * n_points / n_clusters))
        return min(self.neighbours, most, n_points - 1)


DEFAULTS: dict[Kind, KindSettings] = {
    "images": KindSettings(
        components=100,
        whitening=0.5,
        walk_length=16,
        mixtures=False,
        last_stage=True,
        times=(0.5, 1.0, 2.0, 4.0),
        balance=0.125,
    ),
    "dense": KindSettings(whitening=0.45, search=True, plain_links=True),
    "text": KindSettings(
        graph_rows=10_000,
        neighbours=400,
        walk_length=3,
        words=True,
        neighbourhood=1 / 4,
        times=(0.25, 0.5, 1.0, 2.0, 4.0),
        judging_length=2,
    ),
    "shapes": KindSettings(
        graph_rows=10_000,
        network=False,
        plain_links=True,
        balance=0.0,
        counting_rule=cheeger_ratio,
    ),
}
