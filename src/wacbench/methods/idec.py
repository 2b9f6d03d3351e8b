"""IDEC: Guo, Gao, Liu and Yin (2017), Improved Deep Embedded Clustering."""

from dataclasses import dataclass
from typing import Literal

import torch.nn.functional as F
from torch import Tensor

from wacbench.methods.dec import DEC, DECModel
from wacbench.methods.settings import Count, Positive, Steps
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.optimisers import SGD, Adam, Optimiser


@dataclass(kw_only=True, eq=False, repr=False)
class IDEC(DEC):
    """DEC that keeps its decoder, so that the codes must still rebuild the rows.

    Parameters
    ----------
    clustering_weight
        The weight of DEC's loss beside the reconstruction error.
    optimiser
        "adam" or "sgd".
    """

    clustering_weight: Positive = 0.1
    optimiser: Literal["adam", "sgd"] = "adam"
    rate: Positive = 1e-3
    refresh_every: Count = 140
    max_steps: Steps = 2800

    def _model(self, autoencoder: AutoEncoder, centres: Tensor, n_rows: int) -> DECModel:
        settings = self.tolerance, self.kernel_width, self.clustering_weight
        return IDECModel(autoencoder, centres, n_rows, *settings)

    def _optimiser(self, model: DECModel) -> Optimiser:
        group = model.parameters(), self.rate
        return Adam(group) if self.optimiser == "adam" else SGD(group, momentum=0.99)


class IDECModel(DECModel):
    def __init__(
        self,
        autoencoder: AutoEncoder,
        centres: Tensor,
        n_rows: int,
        tolerance: float,
        kernel_width: float,
        clustering_weight: float,
    ) -> None:
        super().__init__(autoencoder.encoder, centres, n_rows, tolerance, kernel_width)
        self.decoder, self.clustering_weight = autoencoder.decoder, clustering_weight

    def loss(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        x, target = batch
        codes = self.encoder(x)
        clustering = F.kl_div(self.log_kernel(codes), target, reduction="batchmean")
        return F.mse_loss(self.decoder(codes), x) + self.clustering_weight * clustering
