format: 1
title: VaDE
class: wacbench.methods.vade:VaDE
revision: 1
citation: >-
  Jiang et al. (2017), Variational Deep Embedding.
published: {mnist: 94.06, reuters: 79.38, reuters-10k: 79.83, hhar: 84.46}
published_note: its authors give 94.46 on MNIST, and report their best runs.
include: [autoencoder, em]
settings: {batch_size: 100, rate: 2.0e-3, mixture_rate: 2.0e-3, decay: 0.9, decay_every: 10}
kinds:
  images: {reconstruction: cross-entropy, decay_floor: 0.1}
  text: {mixture_start: kmeans, decay: 0.5, decay_every: 5, decay_floor: 0, epochs: 15}
  dense: {reconstruction_weight: 5, mixture_rate: 2.0e-5, decay_floor: 0}
budgets:
  paper:
    kinds:
      images: {epochs: 3000}
      dense: {epochs: 120}
  cpu:
    kinds:
      images: {epochs: 15}
      dense: {epochs: 30}
    datasets:
      digits: {epochs: 100}
      reuters: {epochs: 1}
  quick:
    settings: {epochs: 2}
    datasets:
      digits: {epochs: 20}
      reuters: {epochs: 1}
departures: []
