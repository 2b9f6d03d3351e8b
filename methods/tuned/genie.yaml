# Written by wacbench tune.
format: 1
title: Genie (tuned)
base: genie
tuned:
  tables:
    settings: {components: 10, gini_threshold: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds, turkish-music]
    ari: 0.3924
    default_ari: 0.3239
  shapes:
    settings: {components: 30, gini_threshold: 0.5}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [aggregation, compound, jain, pathbased, target, mk2]
    ari: 0.7918
    default_ari: 0.6915
  images:
    settings: {components: 100, gini_threshold: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits, coil20]
    ari: 0.8924
    default_ari: 0.8346
  text:
    settings: {components: 30, gini_threshold: 0.3}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [cstr, agnews]
    ari: 0.4319
    default_ari: 0.3928
  pretrained:
    settings: {components: 100, gini_threshold: 0.1}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.566
    default_ari: 0.5546
