# The full replication. It is meant for a GPU.
format: 1
datasets: [mnist, reuters, reuters-10k, hhar]
methods:
  [diwac, diwac-literal, gewac, clustergan, vade, dec, ae-gmm, imsat, gar, depict, gmm, kmeans,
   diwac-plus]
experiments: [all]
seeds: 10
budget: paper
