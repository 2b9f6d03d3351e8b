# Written by wacbench tune.
format: 1
title: TEMI (tuned)
base: temi
tuned:
  pretrained:
    settings: {}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6374
    default_ari: 0.6374
