# Written by wacbench tune.
format: 1
title: GMM (diagonal) (tuned)
base: gmm
tuned:
  tables:
    settings: {em_start: best-kmeans, variance_floor: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5233
    default_ari: 0.4904
  shapes:
    settings: {em_start: likeliest, variance_floor: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5359
    default_ari: 0.5324
  images:
    settings: {em_start: best-kmeans, variance_floor: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6669
    default_ari: 0.644
  text:
    settings: {em_start: likeliest, variance_floor: 1.0}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.6068
    default_ari: 0.3073
  pretrained:
    settings: {em_start: likeliest, variance_floor: 1.0}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.5745
    default_ari: 0.5494
