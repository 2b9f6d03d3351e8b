# Written by wacbench tune.
format: 1
title: Leiden (tuned)
base: leiden
tuned:
  tables:
    settings: {components: 30, least_share: 0.1, neighbours: 60}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5196
    default_ari: 0.5137
  shapes:
    settings: {components: 10, least_share: 0.02, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.7029
    default_ari: 0.5864
  images:
    settings: {components: 30, least_share: 0.25, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.8145
    default_ari: 0.7791
  text:
    settings: {components: 30, least_share: 0.25, neighbours: 8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5488
    default_ari: 0.5113
  pretrained:
    settings: {components: 100, least_share: 0.02, neighbours: 30}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6266
    default_ari: 0.5993
