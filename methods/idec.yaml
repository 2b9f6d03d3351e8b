format: 1
title: IDEC
class: wacbench.methods.idec:IDEC
revision: 1
summary: DEC that keeps its decoder
citation: >-
  Guo, Gao, Liu and Yin (2017), Improved Deep Embedded Clustering with Local Structure Preservation.
published_in: idec
include: [autoencoder]
settings:
  batch_size: 256
  kmeans_starts: 20
  clustering_weight: 0.1
  tolerance: 0.001
  optimiser: adam
  rate: 1.0e-3
  refresh_every: 40
datasets:
  mnist: {refresh_every: 140}
search:
  kernel_width: [1.0, 0.3, 0.1]
  clustering_weight: [0.1, 0.01, 1.0]
  rate: [1.0e-3, 1.0e-4]
  max_steps: [1000, 100, 300]
budgets:
  paper:
    settings:
      pretrain_recipe: layer-wise
      pretrain_layer_steps: 50000
      pretrain_rate: 0.1
      max_steps: 20000
    kinds:
      text: {optimiser: sgd, rate: 0.1, refresh_every: 3}
    datasets:
      mnist: {input_scale: 5.1} # 0.02 times the pixel's byte
      reuters: {refresh_every: 140}
  cpu:
    settings: {max_steps: 1000}
    datasets:
      mnist: {max_steps: 2800}
      reuters: {refresh_every: 500}
  quick:
    settings: {kmeans_starts: 5, max_steps: 200}
    datasets:
      reuters: {refresh_every: 100}
departures:
  - >-
    The authors supply pretrained weights. The paper budget makes them by DEC's layer-wise recipe,
    and shares them with DEC. The shortened budgets start from the shared end-to-end auto-encoder,
    on its input scale.
  - >-
    On text the authors use SGD, and a new target from all rows every 3 steps. Only the paper budget
    does so, and on full Reuters every 140 steps. The shortened budgets use Adam.
  - The authors have no experiment on dense data. It gets Adam, and a new target every 40 steps.
