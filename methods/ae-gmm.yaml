format: 1
title: AE+GMM
class: wacbench.methods.ae_gmm:AEGMM
revision: 1
summary: A full-covariance mixture on an auto-encoder's codes
citation: Harchaoui (2020), Wasserstein Clustering, section 3.4, steps 1 and 2.
published_in: paper
include: [autoencoder, em]
search:
  variance_floor: [1.0e-3, 1.0e-6, 1.0e-2, 0.1, 1.0]
  em_start: [best-kmeans, likeliest]
budgets:
  paper: {}
  cpu: {}
  quick: {}
tuning: >-
  The start of EM, and the length of pretraining on HHAR, were chosen while looking at accuracy on
  seeds 100 to 102.
departures:
  - The paper pretrains with Adam at 1e-5, and gives no schedule or input scale.
