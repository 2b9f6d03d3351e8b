"""Partitions of the graph's points from several sources, and the choice between them."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from wacbench.methods.diwac_plus.diffusion import Modes, modes_for, slowest_modes
from wacbench.methods.diwac_plus.heads import Heads
from wacbench.methods.diwac_plus.kinds import KindSettings
from wacbench.methods.diwac_plus.merging import merged
from wacbench.methods.diwac_plus.mixtures import (
    Mixture,
    full_gaussians,
    leading,
    likeliest,
    multinomials,
    tied_gaussians,
)
from wacbench.methods.diwac_plus.walks import Graph, separation_terms

# Diffusion has fitted the very links that judge it, so it must win by this share.
DIFFUSION_HANDICAP = 0.01

Proposals = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Proposer:
    graph: Graph
    settings: KindSettings
    n_clusters: int
    starts: int
    seed: int

    def proposals(self, heads: Heads | None, mixture_rows: Callable[[], Any]) -> Proposals:
        """`mixture_rows` gives the points as the kind's mixture reads them."""
        with warnings.catch_warnings():
            # Too few distinct points, or an unfinished EM, still make a proposal.
            warnings.simplefilter("ignore", ConvergenceWarning)
            found = self._by_diffusion()
            if self.settings.mixtures and not self.settings.words:
                found |= self._by_gaussians(mixture_rows(), found)
            elif self.settings.mixtures and (words := mixture_rows()).min() >= 0:
                # Words tell more than links do, so diffusion is only its start.
                best = likeliest(multinomials, words, found.values(), self.n_clusters)
                found = {"multinomials": best}
            return found | ({"heads": self._by_heads(heads)} if heads else {})

    def score(self, name: str, clusters: NDArray[Any]) -> float:
        return self._quality(clusters) * (1 - DIFFUSION_HANDICAP * name.startswith("diffusion"))

    def _quality(self, clusters: NDArray[Any]) -> float:
        joint = self._joint(clusters, self.n_clusters, self.settings.judging_length)
        terms = separation_terms(joint.diagonal(), joint.sum(axis=1), self.settings.balance)
        return float(terms.sum())

    def _by_diffusion(self) -> Proposals:
        links = self.graph.links.cpu().numpy()
        modes = slowest_modes(links, modes_for(self.n_clusters), self.seed)
        return {
            f"diffusion for {time:g}": self._diffused(modes, time) for time in self.settings.times
        }

    def _diffused(self, modes: Modes, time: float) -> NDArray[Any]:
        return modes.clusters(self.n_clusters, time, self.starts, self.seed)

    def _by_gaussians(self, components: NDArray[Any], others: Proposals) -> Proposals:
        points = leading(components, self.n_clusters)
        starts = [self._kmeans(points), *others.values()]
        mixtures: dict[str, Mixture] = {"tied": tied_gaussians, "full": full_gaussians}
        return {
            f"{name} Gaussians": likeliest(mixture, points, starts, self.n_clusters)
            for name, mixture in mixtures.items()
        }

    def _by_heads(self, heads: Heads) -> NDArray[Any]:
        """Rows that the heads treat alike form pieces, which merge for the highest separation."""
        points = self.graph.points
        count = min(self.settings.pieces * self.n_clusters, len(points))
        clusters = heads.pieces(points, count, self.starts, self.seed).cpu().numpy()
        if count > self.n_clusters:
            joint = self._joint(clusters, count, self.settings.walk_length)
            clusters = merged(joint, self.n_clusters, self.seed)[clusters]
        return self._sharpened(clusters)

    def _sharpened(self, clusters: NDArray[Any]) -> NDArray[Any]:
        """The links see only the strongest components. The weak ones place a border more finely."""
        points = self.graph.points.cpu().numpy()
        return likeliest(tied_gaussians, points, [clusters], self.n_clusters)

    def _kmeans(self, points: NDArray[Any]) -> NDArray[Any]:
        kmeans = KMeans(self.n_clusters, n_init=self.starts, random_state=self.seed)
        return np.asarray(kmeans.fit_predict(points))

    def _joint(self, clusters: NDArray[Any], count: int, length: int) -> NDArray[Any]:
        on_device = torch.tensor(clusters, dtype=torch.long, device=self.graph.links.device)
        return self.graph.joint(on_device, count, length).cpu().numpy()
