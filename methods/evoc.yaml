format: 1
title: EVoC
class: wacbench.methods.evoc:EVoC
revision: 1
summary: Dense regions in an embedding of the graph of neighbours. Meant for pretrained features
citation: McInnes, Embedding Vector Oriented Clustering, from the package evoc.
extras: {evoc: baselines}
include: [classical]
settings: {cosine: true, neighbours: 15, noise_level: 0.5, density_neighbours: 5}
search:
  cosine: [true, false]
  neighbours: [15, 8, 30]
  noise_level: [0.5, 0.1, 0.8]
  density_neighbours: [5, 15]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - >-
    It is asked for about K clusters. If it gives more, the K largest stay. Every other row, and each
    noise row, joins its nearest clustered row.
  - >-
    It compares only directions, which says little of rows with a few columns. With cosine set to
    false, a large constant column is added, so that angles follow distances.
