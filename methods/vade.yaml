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
      images: {epochs: 12, rate: 5.0e-4}
      dense: {epochs: 30, rate: 2.0e-4}
    datasets:
      digits: {epochs: 100}
      reuters: {epochs: 1}
  quick:
    settings: {epochs: 2}
    kinds:
      dense: {rate: 2.0e-4}
    datasets:
      digits: {epochs: 20}
      reuters: {epochs: 1}
tuning: >-
  The start of its variances, and its networks' rates at the shortened budgets, were chosen while
  looking at accuracy on seeds 100 and 101.
departures:
  - >-
    We minimise the paper's loss as written. The authors' code counts ln pi once per dimension inside
    gamma, leaves pi unnormalised and lets variances turn negative. We train logits and log-variances,
    the latter clamped to 20 either side of 0.
  - >-
    The authors released pretrained weights, but not the code that made them. We pretrain end to end.
    On images the loss is VaDE's cross-entropy, so that auto-encoder is not the shared one.
  - >-
    The authors' log-variance head starts at random, which merged clusters at once on our codes.
    Ours starts constant, at a tenth of the codes' spread. Set variance_start to random for theirs.
  - >-
    The shortened budgets lower the networks' rate from 2e-3 to 2e-4 on dense data, and the cpu budget
    to 5e-4 on images. At 2e-3, HHAR collapsed to two or three clusters on seeds 100 and 101.
    The paper budget keeps 2e-3.
  - >-
    On HHAR the authors use the first 10,200 rows and a fixed seed for EM, and their script asks for
    a rerun if accuracy is under 77% after one epoch. We use all rows, and keep every run.
  - >-
    Text has DEC's scale, and full Reuters gets the network and schedule of Reuters-10k. The authors
    released no training code for it.
  - A row is assigned by the mean of its code, as in the authors' evaluation scripts.
