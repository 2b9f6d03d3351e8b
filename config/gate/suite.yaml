# What `wacbench check` runs. Every setting not given here is the quick budget's.
format: 1
# Identical predictions on so many seeds pass. Otherwise it runs more, up to those that it recorded.
seeds: 2
max_seeds: 16
accuracy:
  hhar:
    methods: [diwac, diwac-literal, gewac, vade, dec, ae-gmm, gmm, kmeans, diwac-plus]
  # Every bundled method.
  digits: {}
losses:
  datasets: [digits, hhar, mnist, rcv1-sample-10k]
  rows: 1024
  # For each method that has the setting. No stopping rule may fire, since it could be a close call.
  settings:
    pretrain_epochs: 2
    em_starts: 1
    kmeans_starts: 1
    warmup_steps: 4
    max_steps: 8
    check_every: 4
    refresh_every: 4
    tolerance: 0
  probes:
    - method: ae-gmm
    - {method: diwac, settings: {rate: 1.0e-4}}
    # It is unstable, so rounding errors grow faster than in the others.
    - {method: diwac-literal, settings: {rate: 1.0e-4, max_steps: 3}}
    - {method: gewac, settings: {rate: 1.0e-4}}
    - {method: vade, settings: {epochs: 1, batch_size: 128, rate: 2.0e-4}}
    - method: dec
    - method: dec
      settings: {pretrain_recipe: layer-wise, pretrain_layer_steps: 3, pretrain_rate: 0.1}
      pretraining_only: true
    - {method: idec, settings: {rate: 1.0e-4}}
    - method: dcn
    - {method: turtle, settings: {rate: 1.0e-3, inner_rate: 1.0e-3}}
    - {method: temi, settings: {rate: 1.0e-3}}
    - {method: imsat, settings: {epochs: 1, rate: 2.0e-4}}
    - {method: gar, settings: {epochs: 1, rate: 1.0e-4}}
    - {method: clustergan, settings: {max_steps: 4, rate: 1.0e-4}}
    # Two probes, so that k-means starts from untrained weights here too.
    - {method: depict, settings: {pretrain_epochs: 1, pretrain_rate: 1.0e-4, head_epochs: 0, epochs: 0}}
    - {method: depict, settings: {pretrain_epochs: 0, head_epochs: 1, epochs: 1, rate: 1.0e-4}}
    # The search, from untrained weights. Few components, since close variances swap their axes.
    - {method: diwac-plus, settings: {components: 4, search: true, search_steps: 8, copy_steps: 0}}
