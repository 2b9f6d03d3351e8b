# Written by wacbench tune.
format: 1
title: DCN (tuned)
base: dcn
tuned:
  tables:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.4984
    default_ari: 0.4984
  shapes:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.519
    default_ari: 0.519
  images:
    settings: {clustering_weight: 1.0, max_steps: 300, rate: 0.0003}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6554
    default_ari: 0.6521
  text:
    settings: {clustering_weight: 0.1, max_steps: 1000, rate: 0.0001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5419
    default_ari: 0.4521
