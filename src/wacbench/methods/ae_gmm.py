"""AE+GMM: a full-covariance mixture on an auto-encoder's codes. DiWaC's steps 1 and 2."""

from dataclasses import dataclass
from functools import partial

from torch import Tensor, nn

from wacbench.methods.deep import DeepClusterer
from wacbench.methods.settings import Count, Positive
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.em import EM, EMStart
from wacbench.nn.loop import Trainer
from wacbench.nn.mixture import FixedMixture


@dataclass(kw_only=True, eq=False, repr=False)
class AEGMM(DeepClusterer):
    """A full-covariance Gaussian mixture on an auto-encoder's codes.

    Parameters
    ----------
    em_start
        "best-kmeans" runs EM once, from the best of `em_starts` k-means fits. "likeliest" keeps
        the best of `em_starts` EM fits.
    em_starts
        How many starts.
    em_rows
        EM fits at most so many random rows.
    variance_floor
        Added to every variance.
    """

    em_start: EMStart = "best-kmeans"
    em_starts: Count = 10
    em_rows: Count = 20_000
    variance_floor: Positive = 1e-3

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor | None]:
        return nn.Sequential(autoencoder.encoder, self._em_mixture(codes, trainer)), None

    def _em_mixture(self, codes: Tensor, trainer: Trainer) -> FixedMixture:
        em = EM(self.n_clusters, "full", self.em_starts, self.em_start, self.variance_floor)
        fitted = trainer.cached_fit("em", partial(em.parameters, codes, self.em_rows))
        return FixedMixture(**fitted).to(codes.device)
