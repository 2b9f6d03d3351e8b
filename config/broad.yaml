# The leaderboard: 25 data sets of five kinds. docs/leaderboard.md has its rules.
format: 1
datasets:
  [mnist, digits, coil20, hhar, pendigits, segment, ecoli, rcv1-sample-10k, 20newsgroups, cstr, agnews,
   chainlink, aggregation, unbalance,
   fashion-mnist, usps, isolet, wdbc, yeast, reuters-21578, classic3, stackoverflow, d31, jain, compound]
methods:
  [kmeans, gmm, ward, spectral, hdbscan, leiden, genie, umap-kmeans, turtle,
   ae-gmm, dec, idec, dcn, n2d, diwac, diwac-plus]
seeds: 3
budget: cpu
leaderboard: true
