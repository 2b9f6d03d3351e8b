format: 1
title: N2D
class: wacbench.methods.n2d:N2D
revision: 1
summary: A Gaussian mixture on a UMAP of the auto-encoder's codes
citation: >-
  McConville, Santos-Rodriguez, Piechocki and Craddock (2020), N2D: (Not Too) Deep Clustering via
  Clustering the Local Manifold of an Autoencoded Embedding.
published_in: n2d
extras: {umap: n2d}
include: [autoencoder]
settings: {neighbours: 20, umap_rows: 70000, em_starts: 1}
# Its paper has a figure for it, which is of the published settings.
untuned: [fashion-mnist]
search:
  neighbours: [20, 8, 40, 80]
  em_starts: [1, 3, 10]
budgets:
  paper:
    settings: {pretrain_epochs: 1000}
    datasets:
      reuters: {pretrain_epochs: 100, code_size: 4}
      reuters-10k: {code_size: 4}
      hhar: {code_size: 6}
  cpu: {}
  quick:
    settings: {umap_rows: 5000, umap_epochs: 50}
departures:
  - >-
    The authors' code has K dimensions, after 1,000 epochs. The paper budget follows them on Table
    1's data sets, with 100 epochs on full Reuters. The shortened budgets take the shared
    auto-encoder, with its 10 dimensions.
  - >-
    UMAP gets exact neighbours, where its own search is approximate. The authors used its version
    0.4.6. A seeded UMAP still differs between versions and between machines.
  - >-
    UMAP maps at most 70,000 random rows. Any other row, and any new one, takes the place of the
    mapped row whose code is nearest. The authors do not assign new rows.
  - EM has one start, as published. Set em_starts for more; the highest likelihood is then kept.
