"""A method with its own training loop, which supplies every figure. From this folder, run:

wacbench run comparison.yaml
"""

from typing import Any

import torch
from sklearn.cluster import KMeans


class SoftKMeans:
    """Trains the shared auto-encoder further, and pulls each code towards the centres near it."""

    def __init__(self, n_clusters: int, random_state: int, pull: float = 0.01) -> None:
        self.kmeans, self.pull = KMeans(n_clusters, n_init=10, random_state=random_state), pull

    # Naming `monitor` asks for the object that records the curves.
    def fit_predict(self, X: Any, autoencoder: Any, monitor: Any) -> Any:
        self.autoencoder = autoencoder.cpu()
        rows = torch.tensor(X)
        centres = torch.tensor(self.kmeans.fit(self.transform(X)).cluster_centers_)
        adam = torch.optim.Adam([*autoencoder.parameters(), centres.requires_grad_()], lr=1e-3)

        def clusters() -> Any:
            return torch.cdist(torch.tensor(self.transform(X)), centres).argmin(dim=1)

        for step in range(200):
            x = rows[torch.randint(len(rows), (256,))]
            codes = autoencoder.encoder(x)
            distances = torch.cdist(codes, centres).square()
            losses = {
                "reconstruction": (autoencoder.decoder(codes) - x).square().mean(),
                "pull": self.pull * (distances.neg().softmax(dim=1) * distances).sum(dim=1).mean(),
            }
            monitor.record(step, loss=losses, clusters=clusters)
            adam.zero_grad()
            sum(losses.values()).backward()
            adam.step()
        return clusters()

    # The report draws what this returns.
    def transform(self, X: Any) -> Any:
        return self.autoencoder.encode(X)
