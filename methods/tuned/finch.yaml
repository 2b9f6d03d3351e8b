# Written by wacbench tune.
format: 1
title: FINCH (tuned)
base: finch
tuned:
  tables:
    settings: {components: 30, distance: cosine, early_exit: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5106
    default_ari: 0.5077
  shapes:
    settings: {components: 30, distance: euclidean, early_exit: false}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.4493
    default_ari: 0.3615
  images:
    settings: {components: 10, distance: euclidean, early_exit: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6205
    default_ari: 0.5351
  text:
    settings: {components: 30, distance: cosine, early_exit: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.4198
    default_ari: 0.3963
  pretrained:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.51
    default_ari: 0.51
