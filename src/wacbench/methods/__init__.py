"""The clustering methods, each a scikit-learn estimator."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wacbench.methods.ae_gmm import AEGMM
    from wacbench.methods.dec import DEC
    from wacbench.methods.diwac import DiWaC
    from wacbench.methods.diwac_literal import DiWaCLiteral
    from wacbench.methods.gewac import GeWaC
    from wacbench.methods.gmm import GMM
    from wacbench.methods.kmeans import KMeans
    from wacbench.methods.vade import VaDE

__all__ = ["AEGMM", "DEC", "GMM", "DiWaC", "DiWaCLiteral", "GeWaC", "KMeans", "VaDE"]

# Imported on demand, so that k-means does not wait for torch, and so that a mistake in
# one method's file cannot fail the runs of another.
MODULES = {
    "AEGMM": "ae_gmm",
    "DEC": "dec",
    "DiWaC": "diwac",
    "DiWaCLiteral": "diwac_literal",
    "GMM": "gmm",
    "GeWaC": "gewac",
    "KMeans": "kmeans",
    "VaDE": "vade",
}


def __getattr__(name: str) -> Any:
    if name not in MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{MODULES[name]}"), name)
