format: 1
title: k-means
class: wacbench.methods.kmeans:KMeans
revision: 1
summary: k-means on the features
citation: Lloyd (1982), with the seeding of Arthur and Vassilvitskii (2006), as scikit-learn has them.
published_in: paper
budgets:
  paper:
    settings: {starts: 20}
  cpu:
    settings: {starts: 20}
  quick:
    settings: {starts: 5}
departures:
  - The paper gives no number of starts. We keep the lowest inertia of 20.
  - The paper fits large data sets on a subset. We fit all rows, sparse ones as they are.
