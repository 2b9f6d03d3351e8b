"""N2D: McConville, Santos-Rodriguez, Piechocki and Craddock (2020), (Not Too) Deep Clustering."""

from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.deep import DeepClusterer
from wacbench.methods.settings import Count
from wacbench.methods.umap_embedding import umap_embedding
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.em import EM
from wacbench.nn.loop import Trainer
from wacbench.nn.mixture import FixedMixture
from wacbench.nn.neighbours import nearest
from wacbench.nn.sampling import subsample


@dataclass(kw_only=True, eq=False, repr=False)
class N2D(DeepClusterer):
    """A full-covariance mixture on a UMAP of the codes of at most `umap_rows` random rows.

    Any other row takes the place in the map of the mapped row whose code is nearest.

    Parameters
    ----------
    neighbours
        UMAP's number of neighbours.
    umap_rows
        UMAP maps at most so many random rows.
    umap_epochs
        UMAP's length. None is its own choice.
    em_starts
        The likeliest of so many EM fits is kept.
    """

    neighbours: Count = 20
    umap_rows: Count = 70_000
    umap_epochs: Count | None = None
    em_starts: Count = 1

    def _check_rows(self, X: Any) -> None:
        if not find_spec("umap"):
            raise ImportError("N2D needs umap-learn: install wacbench with its extra [n2d]")
        if min(X.shape[0], self.umap_rows) < self.n_clusters + 2 or self.neighbours < 2:
            raise ValueError("UMAP needs 2 neighbours, and 2 more rows than there are clusters")

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, None]:
        mapped = trainer.cached_fit("umap", partial(self._fit_umap, codes))
        embedding = NearestEmbedding(torch.tensor(mapped["codes"]), torch.tensor(mapped["places"]))
        em = EM(self.n_clusters, "full", self.em_starts)
        fitted = trainer.cached_fit(
            "em", partial(em.parameters, embedding.coordinates, self.umap_rows)
        )
        mixture = FixedMixture(**fitted)
        return nn.Sequential(autoencoder.encoder, embedding, mixture), None

    def _codes(self, x: Tensor) -> Tensor:
        coordinates: Tensor = self.model_.get_submodule("1")(super()._codes(x))
        return coordinates

    def _fit_umap(self, codes: Tensor, seed: int) -> dict[str, NDArray[Any]]:
        codes = codes[subsample(len(codes), self.umap_rows, seed)]
        coordinates = umap_embedding(
            codes, self.n_clusters, self.neighbours, self.umap_epochs, seed
        )
        return {"codes": codes.cpu().numpy(), "places": coordinates}


class NearestEmbedding(nn.Module):
    """From a code to the coordinates in the map of the nearest mapped one."""

    codes: Tensor
    coordinates: Tensor

    def __init__(self, codes: Tensor, coordinates: Tensor) -> None:
        super().__init__()
        # A saved model has both already, as the result of its UMAP.
        self.register_buffer("codes", codes, persistent=False)
        self.register_buffer("coordinates", coordinates, persistent=False)

    def forward(self, codes: Tensor) -> Tensor:
        return self.coordinates[nearest(codes, self.codes, 1)[1][:, 0]]
