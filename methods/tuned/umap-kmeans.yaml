# Written by wacbench tune.
format: 1
title: UMAP+k-means (tuned)
base: umap-kmeans
tuned:
  tables:
    settings: {components: 30, dimensions: 10, neighbours: 60}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.4704
    default_ari: 0.4073
  shapes:
    settings: {components: 30, dimensions: 5, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5956
    default_ari: 0.5703
  images:
    settings: {components: 30, dimensions: 5, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.8308
    default_ari: 0.8133
  text:
    settings: {components: 30, dimensions: 10, neighbours: 60}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5613
    default_ari: 0.5557
  pretrained:
    settings: {components: 100, dimensions: 10, neighbours: 15}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6917
    default_ari: 0.6911
