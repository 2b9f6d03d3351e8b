# Written by wacbench tune.
format: 1
title: Ward (tuned)
base: ward
tuned:
  tables:
    settings: {components: 10, cosine: false}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.5275
    default_ari: 0.4938
  shapes:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.5009
    default_ari: 0.5009
  images:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.7374
    default_ari: 0.7374
  text:
    settings: {components: 10, cosine: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.5243
    default_ari: 0.4124
  pretrained:
    settings: {components: 50, cosine: true}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.5786
    default_ari: 0.5627
