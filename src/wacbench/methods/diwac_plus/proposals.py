"""Partitions of the sampled rows, from several sources."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from wacbench.methods.diwac_plus import mixtures, trees
from wacbench.methods.diwac_plus.diffusion import Modes, modes_for, slowest_modes
from wacbench.methods.diwac_plus.kinds import Recipe
from wacbench.methods.diwac_plus.views import View

# A tree's clusters have at least these shares of an average cluster's rows, and at least 3 rows.
LEAST_SHARES, FEWEST_ROWS = (0.02, 0.1, 0.3), 3
# The second tree's edges are at least as long as the distance to this neighbour.
CORE_NEIGHBOUR = 5
# The heads propose so many fits at most, within this ratio of inertias and under this ARI apart.
MOST_POOLS, NEAR_TIE, SAME = 2, 1.05, 0.95
GAUSSIANS: dict[str, mixtures.Mixture] = {
    "tied Gaussians": mixtures.tied_gaussians,
    "full Gaussians": mixtures.full_gaussians,
}


@dataclass(frozen=True)
class Proposal:
    name: str
    clusters: NDArray[Any]
    follows_links: bool = False


@dataclass(frozen=True)
class Proposer:
    recipe: Recipe
    n_clusters: int
    starts: int
    seed: int
    # The trained heads' votes, and the embedding that they read.
    votes: Callable[[], NDArray[Any]]
    embedded: NDArray[Any]

    def proposals(self, view: View) -> list[Proposal]:
        found: list[Proposal] = []
        for source in self.recipe.proposers:
            match source:
                case "k-means":
                    found.append(Proposal(source, self.kmeans(view.points)))
                case "diffusion":
                    found += self._by_diffusion(view)
                case "tied Gaussians" | "full Gaussians":
                    found.append(Proposal(source, self._by_gaussians(source, view, found)))
                case "tree":
                    found += self._by_trees(view)
                case "heads":
                    found += self._by_heads()
        return found

    def kmeans(self, points: NDArray[Any]) -> NDArray[Any]:
        kmeans = KMeans(self.n_clusters, n_init=self.starts, random_state=self.seed)
        return np.asarray(kmeans.fit_predict(points))

    def diffused(self, modes: Modes, time: float) -> NDArray[Any]:
        return modes.clusters(self.n_clusters, time, self.starts, self.seed)

    def _by_diffusion(self, view: View) -> Iterator[Proposal]:
        modes = slowest_modes(view.links, modes_for(self.n_clusters), self.seed)
        for time in self.recipe.diffusion_times:
            yield Proposal(
                f"diffusion for {time:g}", self.diffused(modes, time), follows_links=True
            )

    def _by_gaussians(self, source: str, view: View, earlier: list[Proposal]) -> NDArray[Any]:
        """EM starts from each earlier proposal, and the likeliest fit is kept."""
        points = mixtures.leading_components(view.points, self.n_clusters)
        starts = [proposal.clusters for proposal in earlier]
        return mixtures.likeliest(GAUSSIANS[source], points, starts, self.n_clusters)

    def _by_trees(self, view: View) -> Iterator[Proposal]:
        average = len(view.points) / self.n_clusters
        sizes = [max(FEWEST_ROWS, share * average) for share in LEAST_SHARES]
        core = view.lengths[:, :CORE_NEIGHBOUR][:, -1]
        for name, radii in (("tree", 0 * core), ("reachability tree", core)):
            edges = trees.spanning_tree(view.points, radii)
            for clusters in trees.cuts(edges, self.n_clusters, sizes):
                yield Proposal(name, clusters, follows_links=True)

    def _by_heads(self) -> Iterator[Proposal]:
        """k-means pools the heads' votes. Between fits that nearly tie, the judge decides."""
        votes, generator = self.votes(), np.random.RandomState(self.seed)
        kmeans = partial(KMeans, self.n_clusters, n_init=1, random_state=generator)
        fits = sorted((kmeans().fit(votes) for _ in range(self.starts)), key=lambda f: f.inertia_)
        kept = [fits[0].labels_]
        for fit in fits:
            is_new = all(adjusted_rand_score(fit.labels_, other) < SAME for other in kept)
            if is_new and fit.inertia_ <= NEAR_TIE * fits[0].inertia_:
                kept.append(fit.labels_)
        for pooled in kept[:MOST_POOLS]:
            # The links see only the strongest components. EM on all of them places a border better.
            clusters = mixtures.likeliest(
                mixtures.tied_gaussians, self.embedded, [pooled], self.n_clusters
            )
            yield Proposal("heads", clusters, follows_links=True)
