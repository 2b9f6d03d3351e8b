format: 1
title: DiWaC+ without each of its parts
function: wacbench.experiments.fitting:fit
method: diwac-plus
cases:
  whole: {}
  # Merging is by separation too, so these two do without it.
  no-wasserstein: {estimator: "wacbench.experiments.ablation:WithoutWasserstein", settings: {pieces: 1}}
  euclidean-metric: {estimator: "wacbench.experiments.ablation:WithEuclideanMetric", settings: {pieces: 1}}
  no-merging: {settings: {pieces: 1}, only: [mnist, digits, rcv1-sample-10k, reuters-10k]}
  no-search: {settings: {search_steps: 0}}
  one-head: {settings: {heads: 1}}
  sharp-heads: {settings: {sharpness: 200.0}}
  no-whitening: {settings: {whitening: 0.0}, only: [mnist, digits, hhar]}
  no-edges: {settings: {edge_cells: 0}, only: [mnist, digits]}
budgets:
  paper:
    datasets: {mnist: {}, hhar: {}, reuters-10k: {if_listed: true}}
    seeds: 10
  cpu:
    datasets: {mnist: {}, hhar: {}, rcv1-sample-10k: {if_listed: true}}
    seeds: 3
  quick:
    datasets: {digits: {}}
tuning: DiWaC+'s defaults were tuned with all its parts in place, and no variant was tuned again.
