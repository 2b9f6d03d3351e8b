format: 1
title: DiWaC+
class: wacbench.methods.diwac_plus:DiWaCPlus
revision: 2
summary: >-
  Our own: of several proposed partitions, the best by DiWaC's objective under a diffusion metric
citation: wacbench's own method, which builds on DiWaC of Harchaoui (2020), Wasserstein Clustering.
images: used
settings:
  heads: 128
  sharpness: 22.0
  search_rate: 0.1
  search_steps: 300
  kmeans_starts: 20
  rate: 2.0e-3
  copy_steps: 400
  last_walk_length: 2
  max_steps: 1000
kinds:
  images: {kind: images}
  dense: {kind: dense}
  text: {kind: text}
budgets:
  # The whole schedule takes under a minute, so the cpu budget shortens nothing.
  paper: {}
  cpu: {}
  quick:
    settings: {heads: 24, search_steps: 100, kmeans_starts: 3, copy_steps: 100, max_steps: 100}
tuning: >-
  Its defaults were developed while looking at accuracy on 14 development sets, on unbalanced subsets
  of them and on generated data, on seeds from 100 up. No other method here had as much tuning.
departures:
  - >-
    It is not a method of the paper. It keeps DiWaC's objective, and changes the ground metric, the
    critics, the start and the network.
  - On images it reads the directions of edges, which is prior knowledge that the paper's methods lack.
