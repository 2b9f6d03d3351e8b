format: 1
title: DiWaC+ without each of its parts
function: wacbench.experiments.shared.fitting:fit
report: wacbench.experiments.ablation.report:section
method: diwac-plus
cases:
  whole: {}
  no-wasserstein: {estimator: "wacbench.experiments.ablation.variants:WithoutWasserstein"}
  no-diffusion:
    estimator: wacbench.experiments.ablation.variants:WithoutDiffusion
    only: [hhar, pendigits, segment, ecoli, chainlink, aggregation, unbalance]
  no-mixtures:
    settings: {mixtures: false}
    only:
      [hhar, pendigits, segment, ecoli, chainlink, aggregation, unbalance,
       rcv1-sample-10k, 20newsgroups, cstr, agnews, reuters-10k]
  no-search: {settings: {search: false}, only: &tables [hhar, pendigits, segment, ecoli]}
  no-sharpening: {estimator: "wacbench.experiments.ablation.variants:WithoutSharpening", only: *tables}
  no-whitening: {settings: {whitening: 0.0}, only: [mnist, digits, coil20, hhar, pendigits, segment, ecoli]}
  no-edges: {settings: {edge_cells: 0}, only: &images [mnist, digits, coil20]}
  no-last-stage: {settings: {last_stage: false}, only: *images}
  # These two read DiWaC+'s embedding, edges included, and use nothing else of it.
  kmeans:
    estimator: wacbench.experiments.ablation.variants:KMeansOnEmbedding
    settings: &alone {search: false, network: false}
  spectral: {estimator: "wacbench.experiments.ablation.variants:SpectralOnEmbedding", settings: *alone}
budgets:
  paper:
    datasets: {mnist: {}, hhar: {}, reuters-10k: {if_listed: true}}
    seeds: 10
  cpu:
    datasets:
      {mnist: {}, digits: {}, coil20: {}, hhar: {}, pendigits: {}, segment: {}, ecoli: {},
       rcv1-sample-10k: {if_listed: true}, 20newsgroups: {}, cstr: {}, agnews: {},
       chainlink: {}, aggregation: {}, unbalance: {}}
    seeds: 3
  quick:
    datasets: {digits: {}}
tuning: DiWaC+'s defaults were tuned with all its parts in place, and no variant was tuned again.
