format: 1
title: DEC
class: wacbench.methods.dec:DEC
revision: 1
summary: From k-means on the codes, trains the encoder on its own sharpened assignments
citation: Xie, Girshick and Farhadi (2016), Unsupervised Deep Embedding for Clustering Analysis.
published_in: paper
include: [autoencoder]
settings: {batch_size: 256, kmeans_starts: 20, rate: 0.01, tolerance: 0.001, refresh_every: 40}
kinds:
  text: {refresh_every: 20}
datasets:
  mnist: {refresh_every: 160}
search:
  kernel_width: [1.0, 0.3, 0.1, 0.03]
  rate: [0.01, 0.001, 0.03]
  max_steps: [2000, 200, 700]
budgets:
  paper:
    settings:
      pretrain_recipe: layer-wise
      pretrain_layer_steps: 50000
      pretrain_rate: 0.1
      max_steps: 100000
    datasets:
      mnist: {input_scale: 5.1} # 0.02 times the pixel's byte
  cpu:
    settings: {max_steps: 2000}
    datasets:
      mnist: {max_steps: 3200}
      reuters: {refresh_every: 500}
  quick:
    settings: {kmeans_starts: 5, max_steps: 200}
    datasets:
      reuters: {refresh_every: 100}
departures:
  - >-
    The cpu and quick budgets start from the shared end-to-end auto-encoder, on its input scale.
    Only the paper budget has the layer-wise denoising recipe.
  - Pretraining sees all 70,000 MNIST images, where the authors' code uses the 60,000 for training.
  - The authors' code resets SGD's momentum at each refresh of the target. We keep it.
  - The authors stop on the 0.1% rule alone. We add a cap on the steps.
  - >-
    The refresh interval is the authors' on MNIST and on text, and longer on full Reuters at the
    shortened budgets. Elsewhere it is 40 steps, about one epoch of HHAR.
