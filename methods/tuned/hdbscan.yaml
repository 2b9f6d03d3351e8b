# Written by wacbench tune.
format: 1
title: HDBSCAN (tuned)
base: hdbscan
tuned:
  tables:
    settings: {components: 30, neighbours: 20, selection: leaves}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.3354
    default_ari: 0.265
  shapes:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.7553
    default_ari: 0.7553
  images:
    settings: {components: 30, neighbours: 2, selection: excess}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.8632
    default_ari: 0.7823
  text:
    settings: {components: 10, neighbours: 10, selection: leaves}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.592
    default_ari: 0.335
  pretrained:
    settings: {components: 100, neighbours: 5, selection: leaves}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.5554
    default_ari: 0.3984
