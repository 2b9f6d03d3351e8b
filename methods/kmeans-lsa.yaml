format: 1
title: LSA+k-means
class: wacbench.methods.kmeans_lsa:LSAKMeans
revision: 1
summary: k-means on the rows' first components. On text, latent semantic analysis and unit rows
citation: Deerwester et al. (1990), with the k-means of scikit-learn.
include: [classical]
settings: {starts: 20}
search:
  components: [100, 5, 10, 20, 50]
  cosine: [false, true]
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {starts: 5}
departures:
  - It is the tuned form of k-means, whose own card stays as published.
