format: 1
title: GeWaC
class: wacbench.methods.gewac:GeWaC
revision: 1
summary: From AE+GMM, trains the mixture and decoder as a Wasserstein GAN
citation: Harchaoui (2020), Wasserstein Clustering, section 2.
published_in: paper
include: [autoencoder, em, critics]
settings: {proportions: fixed, critic_steps: 5, critic_rate: 1.0e-3}
budgets:
  paper: {}
  cpu:
    settings: {max_steps: 600, check_every: 300}
  quick:
    settings: {critic_steps: 2, max_steps: 60, check_every: 30}
tuning: >-
  Its critic's rate, and its rates at the quick budget, were chosen while looking
  at accuracy on seed 100. The paper budget took that critic's rate after MNIST's seed 1 had collapsed
  at 1e-5. Its start is AE+GMM's.
departures:
  - >-
    The critic keeps learning at 1e-3 in step 4, at every budget. At the paper's 1e-5 it cannot keep up
    with the generator: its distance turns negative, and on MNIST the clusters collapse. Set critic_rate
    to 1.0e-5 for the paper's rate.
  - >-
    The paper does not give the number of critic steps in a round. We take 5 (2 at the quick budget).
  - The batch size is the total. Each cluster generates its equal share, rounded up.
  - >-
    Algorithm 1 computes the critic's values on the real batch once a round. We compute them again
    at each critic step, since the critic has changed.
  - The proportions stay at AE+GMM's, as in Table 1. Set proportions to learned to train them.
