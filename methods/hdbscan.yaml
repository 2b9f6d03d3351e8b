format: 1
title: HDBSCAN
class: wacbench.methods.hdbscan:HDBSCAN
revision: 2
summary: Dense regions, at a least cluster size that gives K
citation: Campello, Moulavi and Sander (2013), as scikit-learn has it.
include: [classical]
settings: {neighbours: 5, selection: excess}
search:
  neighbours: [5, 2, 10, 20]
  selection: [excess, leaves]
  components: [100, 10, 30]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - >-
    It takes no K. The least size of a cluster is bisected up to ten times, for K clusters. Where
    excess of mass does not give K, the tree's leaves are tried. If it ends with more, the K largest stay.
  - Noise would count as wrong, so each noise row joins its nearest clustered row.
