# Written by wacbench tune.
format: 1
title: N2D (tuned)
base: n2d
tuned:
  tables:
    settings: {em_starts: 1, neighbours: 40}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.3958
    default_ari: 0.3441
  shapes:
    settings: {em_starts: 3, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.6835
    default_ari: 0.5457
  images:
    settings: {em_starts: 3, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.8349
    default_ari: 0.7799
  text:
    settings: {em_starts: 10, neighbours: 40}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5628
    default_ari: 0.5314
