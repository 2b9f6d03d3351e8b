"""The clustering methods, each a scikit-learn estimator."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wacbench.methods.ae_gmm import AEGMM
    from wacbench.methods.clustergan import ClusterGAN
    from wacbench.methods.dec import DEC
    from wacbench.methods.depict import DEPICT
    from wacbench.methods.diwac import DiWaC
    from wacbench.methods.diwac_literal import DiWaCLiteral
    from wacbench.methods.diwac_plus import DiWaCPlus
    from wacbench.methods.gar import GAR
    from wacbench.methods.gewac import GeWaC
    from wacbench.methods.gmm import GMM
    from wacbench.methods.idec import IDEC
    from wacbench.methods.imsat import IMSAT
    from wacbench.methods.kmeans import KMeans
    from wacbench.methods.n2d import N2D
    from wacbench.methods.vade import VaDE

__all__ = [
    "AEGMM",
    "DEC",
    "DEPICT",
    "GAR",
    "GMM",
    "IDEC",
    "IMSAT",
    "N2D",
    "ClusterGAN",
    "DiWaC",
    "DiWaCLiteral",
    "DiWaCPlus",
    "GeWaC",
    "KMeans",
    "VaDE",
]

# Imported on demand, so that k-means does not wait for torch, and so that a mistake in
# one method's file cannot fail the runs of another.
MODULES = {
    "AEGMM": "ae_gmm",
    "ClusterGAN": "clustergan",
    "DEC": "dec",
    "DEPICT": "depict",
    "DiWaC": "diwac",
    "DiWaCLiteral": "diwac_literal",
    "DiWaCPlus": "diwac_plus",
    "GAR": "gar",
    "GMM": "gmm",
    "GeWaC": "gewac",
    "IDEC": "idec",
    "IMSAT": "imsat",
    "KMeans": "kmeans",
    "N2D": "n2d",
    "VaDE": "vade",
}


def __getattr__(name: str) -> Any:
    if name not in MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{MODULES[name]}"), name)
