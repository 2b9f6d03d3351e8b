format: 1
title: DEPICT
class: wacbench.methods.depict:DEPICT
revision: 1
summary: >-
  Images only. A denoising convolutional auto-encoder whose softmax head learns its own balanced
  assignments
citation: >-
  Ghasedi Dizaji, Herandi, Deng, Cai and Huang (2017), Deep Clustering via Joint Convolutional
  Autoencoder Embedding and Relative Entropy Minimization.
published_in: paper
images: needed
settings: {channels: 50, batch_size: 100, target: code, target_tolerance: 1.0e-7, kmeans_starts: 40}
budgets:
  paper:
    settings:
      rate: 1.0e-4
      pretrain_rate: 1.0e-4
      pretrain_epochs: 4000
      head_epochs: 4000
      epochs: 4000
      kmeans_rows: 70000
      precision: float32
  cpu:
    settings: {rate: 1.0e-3, pretrain_rate: 1.0e-3, pretrain_epochs: 4, head_epochs: 1, epochs: 6, precision: auto}
    datasets:
      digits: {pretrain_epochs: 100, head_epochs: 20, epochs: 50}
  quick:
    settings:
      channels: 8
      rate: 3.0e-3
      pretrain_rate: 3.0e-3
      pretrain_epochs: 1
      head_epochs: 1
      epochs: 1
      kmeans_starts: 5
      precision: float32
    datasets:
      digits: {pretrain_epochs: 15, head_epochs: 3, epochs: 5}
tuning: The quick budget's schedule on digits was set while looking at accuracy, on seeds from 100 up.
departures:
  - The shortened budgets raise Adam's rate from 1e-4, to get further in few epochs.
  - >-
    The target is that of the authors' code, which is the square of their paper's. Set target to
    paper for the other.
  - >-
    The target is computed from all rows at the start of each epoch. The authors collect the
    predictions batch by batch during the epoch before.
  - >-
    The held-out tenth is drawn without labels, where the authors stratify it by class. The head
    starts from k-means on every data set.
  - >-
    The authors' code shifts k-means' clusters by one against the head's columns, and drops the last,
    short batch when it predicts. We do neither.
