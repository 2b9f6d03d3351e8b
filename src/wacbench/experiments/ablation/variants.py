"""DiWaC+ with a part removed or replaced, for the ablation."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize
from torch import Tensor, nn

from wacbench.methods import Spectral
from wacbench.methods.diwac_plus import DiWaCPlus
from wacbench.methods.diwac_plus.diffusion import Modes
from wacbench.methods.diwac_plus.judge import Judge
from wacbench.methods.diwac_plus.kinds import Recipe
from wacbench.methods.diwac_plus.proposals import Proposal, Proposer
from wacbench.methods.diwac_plus.views import View

# Of the proportions' entropy against the agreement.
BALANCE_WEIGHT = 2.0


@dataclass(kw_only=True, eq=False, repr=False)
class Ablated(DiWaCPlus):
    """DiWaC+ with another recipe.

    Parameters
    ----------
    without
        What is left out: a view, a proposer, or "agreement".
    """

    without: str = ""

    def _recipe(self) -> Recipe:
        recipe = super()._recipe().without(self.without)
        return replace(recipe, agreement=0.0) if self.without == "agreement" else recipe


class _KMeansOnDiffusion(Proposer):
    def diffused(self, modes: Modes, time: float) -> NDArray[Any]:
        return self.kmeans(normalize(modes.coordinates(self.n_clusters, time)))


class _ByCuts(Judge):
    def separation(self, step: Any, clusters: NDArray[Any]) -> float:
        """One less the normalised cut over K: the mean chance that a second walk ends in the
        cluster of the first."""
        chances = self.chances(step, clusters)
        return float(np.mean(np.square(chances).sum(axis=0) / chances.sum(axis=0).clip(min=1e-12)))


class WithoutWasserstein(DiWaCPlus):
    """The usual choice wherever separation was: k-means on the diffusion coordinates, the
    normalised cut in the judge, and a loss that asks for agreeing ends and equal clusters."""

    _proposer, _judge = _KMeansOnDiffusion, _ByCuts

    def _search_loss(self, searchers: nn.Module, ends: Tensor) -> Tensor:
        tau = searchers(ends).unflatten(0, (2, -1))
        agreement = ((tau[0] * tau[1]).sum(dim=1) + 1e-8).log().mean(dim=0)
        shares = tau.mean(dim=(0, 1))
        entropy = -(shares * (shares + 1e-8).log()).sum(dim=0)
        loss: Tensor = -(agreement + BALANCE_WEIGHT * entropy).mean()
        return loss


class _Blind(Judge):
    def tightness(self, clusters: NDArray[Any]) -> float:
        return 0.0


class WithoutWalks(DiWaCPlus):
    """The judge goes by agreement alone."""

    _judge = _Blind


class _KMeansAlone(Proposer):
    def proposals(self, view: View) -> list[Proposal]:
        return [Proposal("k-means", self.kmeans(view.points))]


class _SpectralAlone(Proposer):
    def proposals(self, view: View) -> list[Proposal]:
        width = view.points.shape[1]
        spectral = Spectral(self.n_clusters, components=width, random_state=self.seed)
        return [Proposal("spectral", spectral.fit_predict(view.points))]


class KMeansOnEmbedding(DiWaCPlus):
    _proposer = _KMeansAlone


class SpectralOnEmbedding(DiWaCPlus):
    _proposer = _SpectralAlone
