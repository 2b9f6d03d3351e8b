format: 1
title: VaDE
class: wacbench.methods.vade:VaDE
revision: 1
summary: A variational auto-encoder whose prior is a Gaussian mixture
citation: >-
  Jiang et al. (2017), Variational Deep Embedding.
published_in: paper
include: [autoencoder, em]
settings: {batch_size: 100, rate: 2.0e-3, ramp_steps: 500, mixture_rate: 2.0e-3, decay: 0.9, decay_every: 10}
kinds:
  images: {reconstruction: cross-entropy, decay_floor: 0.1}
  text: {mixture_start: kmeans, ramp_steps: 300, decay: 0.5, decay_every: 5, decay_floor: 0, epochs: 15}
  dense: {mixture_start: kmeans, reconstruction_weight: 5, mixture_rate: 2.0e-5, decay_floor: 0}
budgets:
  paper:
    kinds:
      images: {epochs: 3000}
      dense: {epochs: 120}
    datasets:
      reuters: {input_scale: 4.4721} # from a row norm of 44.72 to the authors' 200
  cpu:
    kinds:
      images: {epochs: 12, rate: 5.0e-4, ramp_steps: 0}
      dense: {epochs: 30, rate: 2.0e-4, ramp_steps: 0}
    datasets:
      digits: {epochs: 100}
      reuters: {epochs: 1}
  quick:
    settings: {epochs: 2}
    kinds:
      images: {ramp_steps: 100}
      dense: {rate: 2.0e-4, ramp_steps: 0}
    datasets:
      digits: {epochs: 20}
      reuters: {epochs: 1}
tuning: >-
  The start of its mixture and of its variances, its ramp, and its networks' rates at the shortened
  budgets were chosen while looking at accuracy on seeds 100 to 102.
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
    The authors' rate of 2e-3 is reached over a ramp of a few hundred steps. Without it, Adam's first
    steps throw our pretrained codes out of the mixture, and clusters merge. The shortened budgets
    instead lower the rate to 2e-4 on dense data, and the cpu budget to 5e-4 on images.
  - >-
    On dense data the mixture starts from k-means' centres with unit variances, as the authors'
    does on text. On HHAR they start from a diagonal EM fit: set mixture_start to em for that.
  - >-
    On HHAR the authors use the first 10,200 rows and a fixed seed for EM, and their script asks for
    a rerun if accuracy is under 77% after one epoch. We use all rows, and keep every run.
  - >-
    Text has DEC's scale, but full Reuters has the authors' row norm of 200 at the paper budget. It
    gets the network and schedule of Reuters-10k, since they released no training code for it.
  - A row is assigned by the mean of its code, as in the authors' evaluation scripts.
