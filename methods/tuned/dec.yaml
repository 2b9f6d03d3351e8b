# Written by wacbench tune.
format: 1
title: DEC (tuned)
base: dec
tuned:
  tables:
    settings: {kernel_width: 0.03, max_steps: 700, rate: 0.001}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5306
    default_ari: 0.5229
  shapes:
    settings: {kernel_width: 0.1, max_steps: 200, rate: 0.03}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.4784
    default_ari: 0.4466
  images:
    settings: {kernel_width: 1.0, max_steps: 2000, rate: 0.03}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.6933
    default_ari: 0.6892
  text:
    settings: {kernel_width: 1.0, max_steps: 2000, rate: 0.03}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5936
    default_ari: 0.5916
