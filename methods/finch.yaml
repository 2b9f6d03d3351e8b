format: 1
title: FINCH
class: wacbench.methods.finch:FINCH
revision: 1
summary: Links each row, and then each group's mean, to its nearest
citation: >-
  Sarfraz, Sharma and Stiefelhagen (2019), Efficient Parameter-free Clustering Using First Neighbor
  Relations, from finch-clust.
extras: {finch: baselines}
include: [classical]
settings: {distance: cosine, early_exit: true}
search:
  distance: [cosine, euclidean, manhattan]
  early_exit: [true, false]
  components: [100, 10, 30]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - It takes K by its authors' own rule, which merges the next finer partition step by step.
