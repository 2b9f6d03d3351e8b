"""Figure 8: GeWaC's decoded centroids, and codes further and further from them."""

import numpy as np
import torch
import torch.nn.functional as F
from sklearn.neighbors import NearestNeighbors

from wacbench.datasets.shuffling import shuffled
from wacbench.experiments.shared.fitting import fit
from wacbench.jobs.steps import JobInput, JobOutput

NEIGHBOURS = 10


def generate(given: JobInput, radii: list[float]) -> JobOutput:
    """A radius counts in the cluster's standard deviations. Each cluster has one direction."""
    found, fitted = fit(given), given.estimator
    mixture, decoder = fitted.model_.mixture, fitted.model_.autoencoder.decoder
    n_clusters, code_size = mixture.means.shape
    normal = torch.randn(
        n_clusters, 1, code_size, generator=torch.Generator().manual_seed(given.seed)
    )
    offsets = F.normalize(normal, dim=2) * torch.tensor([0, *radii])[:, None]
    with torch.no_grad():
        codes = mixture.reparameterise(offsets.to(mixture.means)).flatten(0, 1)
        images = (decoder(codes) / fitted.input_scale).cpu().numpy()
    images = images.reshape(n_clusters, 1 + len(radii), -1)

    # The classes of the real rows nearest to a decoded centroid say what it shows.
    nearest = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(given.X).kneighbors(images[:, 0])[1]
    found.arrays["nearest"] = shuffled(np.arange(given.X.shape[0]))[nearest]
    found.arrays["images"] = (255 * np.clip(images / given.X.max(), 0, 1)).round().astype(np.uint8)
    return found
