"""DiWaC+ with a part replaced, for the ablation. Its other parts are removed by settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray
from sklearn.preprocessing import normalize
from torch import Tensor

from wacbench.methods import Spectral
from wacbench.methods.diwac_plus import DiWaCPlus
from wacbench.methods.diwac_plus.diffusion import Modes
from wacbench.methods.diwac_plus.proposals import Proposals, Proposer

# Of the proportions' entropy against the agreement.
BALANCE_WEIGHT = 2.0


class _ByCuts(Proposer):
    def _diffused(self, modes: Modes, time: float) -> NDArray[Any]:
        return self._kmeans(normalize(modes.coordinates(self.n_clusters, time)))

    def _quality(self, clusters: NDArray[Any]) -> float:
        """K less the normalised cut, of the same walks."""
        joint = self._joint(clusters, self.n_clusters, self.settings.judging_length)
        return float((joint.diagonal() / joint.sum(axis=1).clip(min=1e-12)).sum())


@dataclass(kw_only=True, eq=False, repr=False)
class WithoutWasserstein(DiWaCPlus):
    """The usual choice wherever separation was: k-means on the diffusion coordinates, the
    normalised cut as the judge, and a loss that asks for agreeing ends and equal clusters."""

    _proposer = _ByCuts

    def _loss(self, memberships: Callable[[Tensor], Tensor], ends: Tensor) -> Tensor:
        tau = memberships(ends).unflatten(0, (2, -1))
        agreement = ((tau[0] * tau[1]).sum(dim=1) + 1e-8).log().mean(dim=0)
        shares = tau.mean(dim=(0, 1))
        entropy = -(shares * (shares + 1e-8).log()).sum(dim=0)
        loss: Tensor = -(agreement + BALANCE_WEIGHT * entropy).mean()
        return loss


class _Undiffused(Proposer):
    def _by_diffusion(self) -> Proposals:
        return {}


class _Unsharpened(Proposer):
    def _sharpened(self, clusters: NDArray[Any]) -> NDArray[Any]:
        return clusters


class _KMeansAlone(Proposer):
    def proposals(self, *_: Any) -> Proposals:
        return {"k-means": self._kmeans(self.graph.points.cpu().numpy())}


class _SpectralAlone(Proposer):
    def proposals(self, *_: Any) -> Proposals:
        points = self.graph.points.cpu().numpy()
        spectral = Spectral(self.n_clusters, components=points.shape[1], random_state=self.seed)
        return {"spectral": spectral.fit_predict(points)}


class WithoutDiffusion(DiWaCPlus):
    _proposer = _Undiffused


class WithoutSharpening(DiWaCPlus):
    _proposer = _Unsharpened


class KMeansOnEmbedding(DiWaCPlus):
    _proposer = _KMeansAlone


class SpectralOnEmbedding(DiWaCPlus):
    _proposer = _SpectralAlone
