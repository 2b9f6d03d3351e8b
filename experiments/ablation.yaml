format: 1
title: DiWaC+ without each of its parts
function: wacbench.experiments.shared.fitting:fit
report: wacbench.experiments.ablation.report:section
method: diwac-plus
estimator: wacbench.experiments.ablation.variants:Ablated
cases:
  whole: {}
  no-wasserstein: {estimator: "wacbench.experiments.ablation.variants:WithoutWasserstein"}
  no-walks:
    estimator: wacbench.experiments.ablation.variants:WithoutWalks
    only: &small
      [chainlink, aggregation, unbalance, d31, jain, compound, target, pathbased, stripes, mk2,
       bird-bones, breast-cancer, date-fruit, echocardiogram, fetal-health, heart-attack, parkinsons,
       pistachio, raisin, seeds, spectf, turkish-music, world12d, zoo, pendigits, segment, ecoli, wdbc, yeast]
  no-agreement: {settings: {without: agreement}, only: *small}
  no-ranks:
    settings: {without: ranks}
    only: &tables
      [bird-bones, breast-cancer, date-fruit, echocardiogram, fetal-health, heart-attack, parkinsons,
       pistachio, raisin, seeds, spectf, turkish-music, world12d, zoo, pendigits, segment, ecoli, wdbc, yeast]
  no-diffusion: {settings: {without: diffusion}, only: *small}
  no-tree:
    settings: {without: tree}
    only: [chainlink, aggregation, unbalance, d31, jain, compound, target, pathbased, stripes, mk2]
  no-mixtures:
    settings: {mixtures: false}
    only:
      [chainlink, aggregation, unbalance, d31, jain, compound, target, pathbased, stripes, mk2,
       bird-bones, breast-cancer, date-fruit, echocardiogram, fetal-health, heart-attack, parkinsons,
       pistachio, raisin, seeds, spectf, turkish-music, world12d, zoo, pendigits, segment, ecoli, wdbc, yeast,
       hhar, isolet, 20newsgroups, cstr, reuters-21578, agnews, reuters-10k]
  no-search: {settings: {search: false}, only: [hhar, isolet]}
  no-whitening: {settings: {whitening: 0.0}, only: [mnist, digits, coil20, hhar, isolet]}
  no-edges: {settings: {edge_cells: 0}, only: &images [mnist, digits, coil20]}
  # These two read DiWaC+'s embedding, edges included, and use nothing else of it.
  kmeans: {estimator: "wacbench.experiments.ablation.variants:KMeansOnEmbedding", only: *images}
  spectral: {estimator: "wacbench.experiments.ablation.variants:SpectralOnEmbedding", only: *images}
budgets:
  paper:
    datasets: {mnist: {}, hhar: {}, reuters-10k: {if_listed: true}}
    seeds: 10
  cpu:
    # On shapes and tables the seed hardly matters, so one is enough.
    datasets:
      {chainlink: {}, aggregation: {}, unbalance: {}, d31: {}, jain: {}, compound: {}, target: {},
       pathbased: {}, stripes: {}, mk2: {},
       bird-bones: {}, breast-cancer: {}, date-fruit: {}, echocardiogram: {}, fetal-health: {},
       heart-attack: {}, parkinsons: {}, pistachio: {}, raisin: {}, seeds: {}, spectf: {},
       turkish-music: {}, world12d: {}, zoo: {}, pendigits: {}, segment: {}, ecoli: {}, wdbc: {}, yeast: {},
       hhar: &three {seeds: 3}, isolet: *three,
       20newsgroups: *three, cstr: *three, reuters-21578: *three, agnews: *three,
       mnist: *three, digits: *three, coil20: *three}
  quick:
    datasets: {digits: {}}
tuning: DiWaC+'s defaults were tuned with all its parts in place, and no variant was tuned again.
