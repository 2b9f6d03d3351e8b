format: 1
title: IMSAT
class: wacbench.methods.imsat:IMSAT
revision: 1
summary: >-
  A dense network seeks confident, balanced clusters that the worst small change to a row does not
  alter
citation: >-
  Hu, Miyato, Tokui, Matsumoto and Sugiyama (2017), Learning Discrete Representations via
  Information Maximizing Self-Augmented Training.
published_in: paper
settings:
  hidden: [1200, 1200]
  batch_size: 250
  rate: 2.0e-3
  radius: 0.25
  neighbours: 10
  information_weight: 0.1
  balance_weight: 4.0
budgets:
  paper:
    settings: {epochs: 50, precision: float32}
    files: {epochs: 200}
  cpu:
    settings: {epochs: 50, precision: auto}
    kinds:
      text: {epochs: 20}
    datasets:
      reuters: {epochs: 2, neighbour_rows: 10000}
  quick:
    settings: {hidden: [128, 128], epochs: 5, neighbour_rows: 2000, precision: float32}
    files: {epochs: 20}
    datasets:
      digits: {epochs: 20}
      reuters: {epochs: 1}
tuning: The quick budget's schedule on digits was set while looking at accuracy, on seeds from 100 up.
departures:
  - >-
    This is the variant with virtual adversarial training, which gave the published figures. Its
    network is dense, although Harchaoui (2020) calls it convolutional.
  - >-
    The balance term's weight is fixed at 4, as in the authors' code. Their paper raises it until a
    constraint holds. Either way it favours equal clusters.
  - >-
    The radius comes from the 10th neighbour, as in the paper; the authors' script takes the 11th.
    Past 70,000 rows, neighbours are sought in a random sample, which makes the radii larger.
  - >-
    The authors scale pixels from -1 to 1, and probe the worst direction at a length of 10, which is
    then the mean distance to the 10th neighbour. We keep each data set's scale, and probe at that mean.
    The loss is the same at both scales, since batch normalisation follows the first layer.
  - Batches are drawn without replacement within an epoch.
