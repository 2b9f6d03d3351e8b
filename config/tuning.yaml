# The search that every ranked method gets, from `wacbench tune`: 20 smaller development sets.
format: 1
datasets:
  [segment, ecoli, wdbc, bird-bones, breast-cancer, date-fruit, heart-attack, raisin, seeds,
   turkish-music, aggregation, compound, jain, pathbased, target, mk2, digits, coil20, cstr, agnews]
methods:
  [kmeans-lsa, gmm, ward, spectral, hdbscan, leiden, genie, umap-kmeans, finch, evoc, turtle, temi,
   ae-gmm, dec, idec, dcn, n2d, diwac]
tune: 8
seeds: 1
first_seed: 100
budget: cpu
metrics: [ari]
