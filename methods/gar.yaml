format: 1
title: GAR
class: wacbench.methods.gar:GAR
revision: 1
summary: >-
  Images only. Learns which turn or mirror an image was given, then runs k-means on the layer below
citation: >-
  Kilinc and Uysal (2018), Learning Latent Representations in Neural Networks for Clustering through
  Pseudo Supervision and Graph-based Activity Regularization.
published_in: paper
images: needed
settings: {channels: 32, dense_size: 2048, rate: 1.0e-3, kmeans_starts: 10, kmeans_rows: 10000}
budgets:
  paper:
    settings: {batch_size: 400, size_weight: 1.0e-6, epochs: 400, precision: float32}
  cpu:
    settings: {batch_size: 128, size_weight: 3.125e-6, epochs: 6, precision: auto}
    datasets:
      digits: {epochs: 100}
  quick:
    settings:
      {channels: 8, dense_size: 64, batch_size: 128, size_weight: 3.125e-6, epochs: 1,
       kmeans_starts: 3, precision: float32}
    datasets:
      digits: {epochs: 15}
tuning: The quick budget's schedule on digits was set while looking at accuracy, on seeds from 100 up.
departures:
  - >-
    The authors released an unsupervised example for SVHN only. Its network and settings are used here.
  - >-
    The authors train on the training split and cluster the test split. We train on all images, fit
    k-means on 10,000 random ones, and assign all.
  - >-
    The shortened budgets take batches of 128 and not 400, for more steps in the same time. The size
    penalty is a sum over the batch, so its weight rises to match.
  - An image that is not square is centred on a black square, so that it can be turned.
