# Written by wacbench tune.
format: 1
title: EVoC (tuned)
base: evoc
tuned:
  tables:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.4892
    default_ari: 0.4892
  shapes:
    settings: {cosine: false, density_neighbours: 5, neighbours: 8, noise_level: 0.8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5451
    default_ari: 0.2043
  images:
    settings: {cosine: false, density_neighbours: 5, neighbours: 8, noise_level: 0.8}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.8489
    default_ari: 0.7964
  text:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5557
    default_ari: 0.5557
  pretrained:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6621
    default_ari: 0.6621
