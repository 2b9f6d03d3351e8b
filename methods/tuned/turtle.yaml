# Written by wacbench tune.
format: 1
title: TURTLE (tuned)
base: turtle
tuned:
  pretrained:
    settings: {balance_weight: 10.0, inner_rate: 0.01, rate: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6538
    default_ari: 0.6255
  tables:
    settings: {balance_weight: 1.0, inner_rate: 0.01, rate: 0.001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5299
    default_ari: 0.4313
  shapes:
    settings: {balance_weight: 1.0, inner_rate: 0.1, rate: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.4072
    default_ari: 0.301
  images:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6995
    default_ari: 0.6995
  text:
    settings: {balance_weight: 1.0, inner_rate: 0.01, rate: 0.001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.527
    default_ari: 0.3335
