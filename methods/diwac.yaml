format: 1
title: DiWaC
class: wacbench.methods.diwac:DiWaC
revision: 1
summary: From AE+GMM, maximises each cluster's Wasserstein distance to the rest
citation: Harchaoui (2020), Wasserstein Clustering, section 3.
published_in: paper
include: [autoencoder, em, critics]
search:
  rate: [1.0e-5, 1.0e-6, 1.0e-4]
  critic_hidden: [[256, 256], [32], [64, 64]]
  max_steps: [2000, 200, 700]
  variance_floor: [1.0e-3, 0.1]
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {rate: 1.0e-4}
tuning: >-
  Its rates at the quick budget were chosen while looking at accuracy on seed 100, and its start is
  AE+GMM's.
departures:
  - >-
    Algorithm 4 keeps the proportions as a running mean outside the gradient. We differentiate
    Eq. 42 with them set to the batch's mean membership. diwac-literal follows the algorithm.
  - The K critics share their hidden layers. Each has a head of unit length, and is 1-Lipschitz.
  - At the quick budget, the encoder and the mixture learn at 1e-4.
