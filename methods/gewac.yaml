format: 1
title: GeWaC
class: wacbench.methods.gewac:GeWaC
revision: 1
citation: Harchaoui (2020), Wasserstein Clustering, section 2.
published: {mnist: 97.37, reuters: 82.14, reuters-10k: 82.27, hhar: 87.54}
include: [autoencoder, em, critics]
settings: {proportions: fixed, critic_steps: 5}
budgets:
  paper: {}
  cpu:
    settings: {max_steps: 600, check_every: 300}
  quick:
    settings: {critic_steps: 2, max_steps: 60, check_every: 30}
departures:
  - >-
    The paper does not give the number of critic steps in a round. We take 5 (2 at the quick budget).
  - The batch size is the total. Each cluster generates its equal share, rounded up.
  - >-
    Algorithm 1 computes the critic's values on the real batch once a round. We compute them again
    at each critic step, since the critic has changed.
  - The proportions stay at AE+GMM's, as in Table 1. Set proportions to learned to train them.
