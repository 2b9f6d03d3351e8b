"""AE+GMM: a full-covariance mixture on an auto-encoder's codes. DiWaC's steps 1 and 2."""

from dataclasses import dataclass
from functools import partial

from torch import Tensor, nn

from wacbench.methods.deep import DeepClusterer
from wacbench.methods.settings import Count
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.loop import Trainer
from wacbench.nn.mixture import FixedMixture, fit_em


@dataclass(kw_only=True, eq=False, repr=False)
class AEGMM(DeepClusterer):
    """The likeliest of `em_starts` EM fits, on the codes of at most `em_rows` random rows."""

    em_starts: Count = 10
    em_rows: Count = 20_000

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor | None]:
        return nn.Sequential(autoencoder.encoder, self._em_mixture(codes, trainer)), None

    def _em_mixture(self, codes: Tensor, trainer: Trainer) -> FixedMixture:
        em = partial(fit_em, codes, self.n_clusters, "full", self.em_starts, self.em_rows)
        return FixedMixture(**trainer.once("em", em)).to(codes.device)
