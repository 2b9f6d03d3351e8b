format: 1
title: DiWaC (literal)
class: wacbench.methods.diwac_literal:DiWaCLiteral
revision: 1
summary: DiWaC with the paper's Algorithm 4 followed to the letter
citation: Harchaoui (2020), Wasserstein Clustering, section 3.4, Algorithm 4.
published_in: paper
include: [autoencoder, em, critics]
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {rate: 1.0e-4}
tuning: >-
  Its rates at the quick budget were chosen while looking at accuracy on seed 100, and its start is
  AE+GMM's.
departures:
  - The warm-up is diwac's, so that the two differ in step 4 alone.
  - The K critics share their hidden layers. Each has a head of unit length, and is 1-Lipschitz.
  - At the quick budget, the encoder and the mixture learn at 1e-4.
