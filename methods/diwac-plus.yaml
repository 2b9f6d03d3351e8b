format: 1
title: DiWaC+
class: wacbench.methods.diwac_plus:DiWaCPlus
revision: 3
summary: >-
  Our own: of several proposed partitions, the best by DiWaC's objective under a diffusion metric and by agreement
citation: wacbench's own method, which builds on DiWaC of Harchaoui (2020), Wasserstein Clustering.
images: used
settings: {heads: 128, search_steps: 300, kmeans_starts: 20, copy_steps: 400}
kinds:
  images: {kind: images}
  dense: {kind: dense}
  text: {kind: text}
budgets:
  # The whole schedule takes under a minute, so the cpu budget shortens nothing.
  paper: {}
  cpu: {}
  quick:
    settings: {heads: 24, search_steps: 100, kmeans_starts: 3, copy_steps: 100}
tuning: >-
  Its design and defaults were developed while looking at ARI on the development sets, on subsets
  of them and on generated data, on seeds from 100 up. No other method here had as much tuning.
departures:
  - >-
    It is not a method of the paper. It keeps DiWaC's objective, and changes the ground metric, the
    critics, the start and the network.
  - On images it reads the directions of edges, which is prior knowledge that the paper's methods lack.
