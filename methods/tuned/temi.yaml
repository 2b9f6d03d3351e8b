# Written by wacbench tune.
format: 1
title: TEMI (tuned)
base: temi
tuned:
  pretrained:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6374
    default_ari: 0.6374
  tables:
    settings: {beta: 0.6, neighbours: 50, rate: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5128
    default_ari: 0.5095
  shapes:
    settings: {beta: 0.55, neighbours: 50, rate: 0.003}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.3495
    default_ari: 0.3403
  images:
    settings: {beta: 0.6, neighbours: 50, rate: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6736
    default_ari: 0.6687
  text:
    settings: {beta: 0.6, neighbours: 50, rate: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5487
    default_ari: 0.5268
