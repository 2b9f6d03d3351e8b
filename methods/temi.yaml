format: 1
title: TEMI
class: wacbench.methods.temi:TEMI
revision: 1
summary: Heads that learn to give neighbours one cluster, from their own averages. Meant for pretrained features
citation: >-
  Adaloglou, Michels, Kalisch and Kollmann (2023), Exploring the Limits of Deep Image Clustering using
  Pretrained Models.
settings: {neighbours: 50, beta: 0.6}
kinds:
  text: {cosine: true}
search:
  neighbours: [50, 10, 25]
  beta: [0.6, 0.55, 0.7]
  rate: [3.0e-3, 1.0e-3, 1.0e-2]
budgets:
  paper:
    settings:
      {heads: 16, hidden: [512, 256], batch_size: 1024, max_steps: 4900, rate: 4.0e-4,
       teacher_momentum: 0.996, neighbour_rows: 70000}
  cpu:
    settings:
      {heads: 4, hidden: [128, 64], batch_size: 128, max_steps: 500, rate: 3.0e-3,
       teacher_momentum: 0.96}
  quick:
    settings:
      {heads: 2, hidden: [64, 32], batch_size: 128, max_steps: 150, rate: 1.0e-2,
       teacher_momentum: 0.9}
departures:
  - Its published figures are for larger models than ours, and for a test split that it did not see.
  - >-
    The authors train for 100 epochs. The paper budget takes the 4,900 steps that those are on CIFAR,
    on every data set. The shortened budgets have fewer and narrower heads, a higher rate, and
    teachers that forget as much over their shorter run.
  - There is no weight decay. The authors' would shrink a weight by 0.02% over the whole run.
  - >-
    Neighbours are by the authors' cosine on text, and on our pretrained features, whose rows have one
    length. Elsewhere they are Euclidean. Small data gets fewer.
