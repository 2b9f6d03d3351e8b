"""What DiWaC+ does with each kind of data. docs/diwac-plus.md has the same as a table."""

from dataclasses import dataclass, replace
from typing import Literal, Self

Kind = Literal["images", "dense", "tables", "text", "shapes"]
ViewName = Literal["embedding", "components", "columns", "ranks"]
Source = Literal["k-means", "diffusion", "tree", "tied Gaussians", "full Gaussians", "heads"]

# Dense rows of up to so many columns are shapes, or else tables.
SHAPE_COLUMNS, TABLE_COLUMNS = 3, 100
FEWEST_NEIGHBOURS = 5


@dataclass(frozen=True, kw_only=True)
class Recipe:
    # The estimator's settings of these four names override them.
    components: int = 300
    whitening: float = 0.0
    graph_rows: int = 20_000
    neighbours: int = 10

    # A row's neighbours are at most this share of an average cluster.
    neighbourhood: float = 1 / 6
    views: tuple[ViewName, ...]
    # Each proposes in each view, in this order.
    proposers: tuple[Source, ...]
    diffusion_times: tuple[float, ...] = (2.0,)
    # The judge's walks, the power of a cluster's size in its separation, and the weight of its
    # agreement with the other proposals.
    walk_length: int = 32
    balance: float = 0.0
    agreement: float = 0.0
    # What a mixture's EM reads as it starts from the winner.
    polish: Literal["table", "words"] | None = None

    def without(self, *names: str) -> Self:
        """Of views or of proposers."""
        views = tuple(view for view in self.views if view not in names)
        proposers = tuple(source for source in self.proposers if source not in names)
        return replace(self, views=views, proposers=proposers)

    def including(self, source: Source) -> Self:
        if source in self.proposers:
            return self
        return replace(self, proposers=(*self.proposers, source))

    def links_for(self, n_points: int, n_clusters: int) -> int:
        most = max(FEWEST_NEIGHBOURS, int(self.neighbourhood * n_points / n_clusters))
        return min(self.neighbours, most, n_points - 1)


RECIPES: dict[Kind, Recipe] = {
    "shapes": Recipe(
        graph_rows=10_000,
        neighbours=7,
        views=("components",),
        proposers=("k-means", "diffusion", "tied Gaussians", "full Gaussians", "tree"),
        walk_length=16,
        agreement=1.0,
    ),
    "tables": Recipe(
        whitening=0.45,
        views=("columns", "ranks"),
        proposers=("k-means", "diffusion", "tied Gaussians"),
        walk_length=4,
        agreement=8.0,
        polish="table",
    ),
    "dense": Recipe(
        whitening=0.45,
        views=("components",),
        proposers=("diffusion", "heads"),
        balance=0.5,
    ),
    "text": Recipe(
        graph_rows=10_000,
        neighbours=400,
        neighbourhood=1 / 4,
        views=("embedding",),
        proposers=("diffusion",),
        diffusion_times=(0.5, 1.0, 2.0, 4.0),
        walk_length=2,
        polish="words",
    ),
    "images": Recipe(
        components=100,
        whitening=0.5,
        neighbourhood=1 / 15,
        views=("embedding",),
        proposers=("diffusion",),
        diffusion_times=(0.5, 1.0, 2.0, 4.0),
        balance=0.125,
    ),
}


def dense_kind(n_columns: int) -> Kind:
    if n_columns <= SHAPE_COLUMNS:
        return "shapes"
    return "tables" if n_columns <= TABLE_COLUMNS else "dense"
