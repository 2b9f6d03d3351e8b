format: 1
title: ClusterGAN
class: wacbench.methods.clustergan:ClusterGAN
revision: 2
summary: >-
  A GAN from noise and a one-hot cluster, then k-means on what its encoder recovers. Convolutional
  on images, else dense
citation: >-
  Mukherjee, Asnani, Lin and Kannan (2019), ClusterGAN: Latent Space Clustering in Generative
  Adversarial Networks.
published_in: paper
images: used
settings: {noise_size: 30, batch_size: 64, critic_steps: 5, hidden: [256, 256], kmeans_starts: 10}
budgets:
  paper:
    settings: {channels: 64, dense_size: 1024, rate: 1.0e-4, max_steps: 500000, precision: float32}
  cpu:
    settings: {channels: 16, dense_size: 256, rate: 5.0e-4, max_steps: 2000, precision: float32}
    kinds:
      images: {rate: 2.0e-3, precision: auto}
    datasets:
      mnist: {max_steps: 4000}
  quick:
    settings:
      channels: 8
      dense_size: 64
      hidden: [64, 64]
      rate: 2.0e-3
      critic_steps: 2
      max_steps: 200
      kmeans_starts: 3
      precision: float32
tuning: >-
  The quick budget's settings were checked against accuracy on digits, on seeds from 100 up. Wider or
  dense networks and less noise did no better. The cpu budget's rate on images was chosen on three
  MNIST digits with seed 100, by accuracy and by the generated images.
departures:
  - >-
    The authors train five models and keep the one with the best purity on labelled validation
    images. We keep every run, train on all rows and score all rows.
  - The shortened budgets have narrower networks and a higher rate.
  - The gradient penalty mixes each pair of rows at its own random point, and not one for the batch.
  - >-
    On data that is not images, all three networks have the authors' two dense layers of 256, and the
    generator's output is linear. The noise keeps MNIST's 30 dimensions.
  - The prior gives every cluster the same share, as published, which suits unequal classes badly.
