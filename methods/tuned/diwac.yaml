# Written by wacbench tune.
format: 1
title: DiWaC (tuned)
base: diwac
tuned:
  tables:
    settings:
      critic_hidden: [64, 64]
      max_steps: 200
      rate: 0.0001
      variance_floor: 0.1
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5163
    default_ari: 0.4945
  shapes:
    settings:
      critic_hidden: [64, 64]
      max_steps: 700
      rate: 1.0e-06
      variance_floor: 0.1
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5559
    default_ari: 0.3274
  images:
    settings:
      critic_hidden: [64, 64]
      max_steps: 700
      rate: 1.0e-06
      variance_floor: 0.1
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.7183
    default_ari: 0.6432
  text:
    settings:
      critic_hidden: [64, 64]
      max_steps: 200
      rate: 0.0001
      variance_floor: 0.1
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.4999
    default_ari: 0.4861
