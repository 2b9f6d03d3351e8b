format: 1
title: UMAP+k-means
class: wacbench.methods.umap_kmeans:UMAPKMeans
revision: 1
summary: k-means on a UMAP of the rows
citation: McInnes, Healy and Melville (2018), from umap-learn.
extras: {umap: baselines}
include: [classical]
settings: {neighbours: 15, dimensions: 5, kmeans_starts: 20}
search:
  neighbours: [15, 8, 30, 60]
  dimensions: [5, 2, 10]
  components: [100, 10, 30]
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {umap_epochs: 50, kmeans_starts: 5}
departures:
  - UMAP gets exact neighbours, five dimensions and a least distance of 0.
