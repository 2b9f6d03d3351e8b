# Written by wacbench tune.
format: 1
title: TURTLE (tuned)
base: turtle
tuned:
  pretrained:
    settings: {balance_weight: 10.0, inner_rate: 0.01, rate: 0.01}
    budget: cpu
    configurations: 8
    seeds: [100]
    datasets: [digits--dinov2-small, coil20--dinov2-small, agnews--all-minilm-l6-v2]
    ari: 0.6538
    default_ari: 0.6255
