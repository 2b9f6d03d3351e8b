format: 1
title: DCN
class: wacbench.methods.dcn:DCN
revision: 1
summary: An auto-encoder whose codes are pulled to k-means centres, which follow them online
citation: Yang, Fu, Sidiropoulos and Hong (2017), Towards K-means-friendly Spaces.
published: {mnist: 83.0, pendigits: 72.0}
published_note: its figures are from its own paper.
include: [autoencoder]
settings: {batch_size: 256, kmeans_starts: 20, clustering_weight: 1.0, rate: 1.0e-4}
search:
  clustering_weight: [1.0, 0.1, 10.0]
  rate: [1.0e-4, 1.0e-5, 3.0e-4]
  max_steps: [1000, 300]
budgets:
  paper:
    settings: {max_steps: 14000}
  cpu:
    settings: {max_steps: 1000}
    datasets:
      mnist: {max_steps: 2800}
  quick:
    settings: {kmeans_starts: 5, max_steps: 100}
tuning: >-
  Its rate was chosen while looking at accuracy on COIL-20, Segment and Aggregation, with seed 100. At
  1e-3 it loses clusters on the first two, as was first seen with seeds 0 to 2.
departures:
  - >-
    The authors choose a network, a weight and a schedule for each data set. We take the shared
    auto-encoder, Adam, and one weight for all.
  - >-
    A centre moves once for each batch, to where the updates row by row would take it if no row
    changed cluster meanwhile.
