# Written by wacbench tune.
format: 1
title: IDEC (tuned)
base: idec
tuned:
  tables:
    settings: {clustering_weight: 0.01, kernel_width: 0.3, max_steps: 1000, rate: 0.0001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5246
    default_ari: 0.5169
  shapes:
    settings: {clustering_weight: 0.01, kernel_width: 0.3, max_steps: 100, rate: 0.0001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.4881
    default_ari: 0.4684
  images:
    settings: {clustering_weight: 1.0, kernel_width: 0.1, max_steps: 300, rate: 0.0001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6886
    default_ari: 0.6727
  text:
    settings: {clustering_weight: 1.0, kernel_width: 0.1, max_steps: 300, rate: 0.0001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5764
    default_ari: 0.5622
