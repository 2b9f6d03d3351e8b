# Written by wacbench tune.
format: 1
title: LSA+k-means (tuned)
base: kmeans-lsa
tuned:
  tables:
    settings: {components: 20, cosine: false}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5182
    default_ari: 0.5172
  shapes:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.4544
    default_ari: 0.4544
  images:
    settings: {components: 20, cosine: false}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6588
    default_ari: 0.647
  text:
    settings: {components: 50, cosine: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.627
    default_ari: 0.5213
  pretrained:
    settings: {components: 20, cosine: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.5891
    default_ari: 0.5508
