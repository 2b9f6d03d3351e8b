"""For the fork server to import. UMAP then compiles once, and not for a minute in every job."""

from contextlib import suppress

# A fault must not end the server. The jobs that need UMAP will meet it, and report it.
with suppress(Exception):
    import torch

    from wacbench.methods.umap_embedding import umap_embedding

    points = torch.rand(60, 4, generator=torch.Generator().manual_seed(0))
    umap_embedding(points, dimensions=2, neighbours=10, epochs=5, seed=0)
