# Written by wacbench tune.
format: 1
title: Spectral (tuned)
base: spectral
tuned:
  tables:
    settings: {components: 100, neighbours: null}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5128
    default_ari: 0.4641
  shapes:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5907
    default_ari: 0.5907
  images:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.7466
    default_ari: 0.7466
  text:
    settings: {components: 10, neighbours: null}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.6481
    default_ari: 0.6165
  pretrained:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.5644
    default_ari: 0.5644
