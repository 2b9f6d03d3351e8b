format: 1
title: TURTLE
class: wacbench.methods.turtle:TURTLE
revision: 1
summary: The balanced labelling that a linear classifier learns best. Meant for pretrained features
citation: Gadetsky, Jiang and Brbić (2024), Let Go of Your Labels with Unsupervised Transfer.
settings: {balance_weight: 10.0, inner_steps: 10}
search:
  rate: [1.0e-2, 1.0e-3, 0.1]
  inner_rate: [1.0e-3, 1.0e-2, 0.1]
  balance_weight: [10.0, 1.0, 3.0]
budgets:
  paper:
    settings: {batch_size: 10000, max_steps: 6000, rate: 1.0e-3, inner_rate: 1.0e-3}
  cpu:
    settings: {batch_size: 1000, max_steps: 1000, rate: 1.0e-2, inner_rate: 1.0e-3}
  quick:
    settings: {batch_size: 256, max_steps: 100, rate: 1.0e-2, inner_rate: 1.0e-2}
departures:
  - >-
    This is the variant with one space of features. Its published figures are for larger models than
    ours.
  - >-
    The authors search the two rates, and whether the classifier starts afresh in each round, by a
    label-free score. We fix the rates, and never restart it.
  - The shortened budgets take fewer and smaller batches, at a higher rate.
