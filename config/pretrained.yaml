# The leaderboard on pretrained features: five data sets of the test tier, and four for development.
format: 1
datasets: [search-snippets, biomedical, orl, cifar10, cifar100, agnews, stackoverflow, coil20, usps]
features: [all-minilm-l6-v2, dinov2-small]
methods:
  [kmeans, kmeans-lsa, gmm, ward, spectral, hdbscan, leiden, genie, umap-kmeans, finch, evoc,
   turtle, temi, diwac-plus]
seeds: 3
budget: cpu
leaderboard: true
