format: 1
title: AE+GMM
class: wacbench.methods.ae_gmm:AEGMM
revision: 1
summary: A full-covariance mixture on an auto-encoder's codes
citation: Harchaoui (2020), Wasserstein Clustering, section 3.4, steps 1 and 2.
published_in: paper
include: [autoencoder, em]
budgets:
  paper: {}
  cpu: {}
  quick: {}
tuning: >-
  The start of EM, and the length of pretraining on HHAR, were chosen while looking at accuracy on
  seeds 100 to 102.
departures:
  - The paper pretrains with Adam at 1e-5, and gives no schedule or input scale.
