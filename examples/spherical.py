"""k-means on the directions of the shared auto-encoder's codes. From this folder, run:

wacbench run quick --methods ae-gmm,dec,spherical:SphericalCodes
"""

from typing import Any

from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize


class SphericalCodes:
    # wacbench fills in n_clusters and random_state. A card or a suite can set the rest.
    def __init__(self, n_clusters: int, random_state: int, starts: int = 10) -> None:
        self.kmeans = KMeans(n_clusters, n_init=starts, random_state=random_state)

    # Naming `autoencoder` asks for the network that the bundled methods start from.
    def fit_predict(self, X: Any, autoencoder: Any) -> Any:
        codes = autoencoder.encode(X)
        return self.kmeans.fit_predict(normalize(codes - codes.mean(axis=0)))
