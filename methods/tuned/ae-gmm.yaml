# Written by wacbench tune.
format: 1
title: AE+GMM (tuned)
base: ae-gmm
tuned:
  tables:
    settings: {em_start: likeliest, variance_floor: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.4573
    default_ari: 0.4452
  shapes:
    settings: {em_start: best-kmeans, variance_floor: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5564
    default_ari: 0.5105
  images:
    settings: {em_start: best-kmeans, variance_floor: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.727
    default_ari: 0.6956
  text:
    settings: {em_start: best-kmeans, variance_floor: 1.0e-06}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.4016
    default_ari: 0.4015
