# The full replication. It is meant for a GPU.
format: 1
citation: Harchaoui (2020), Wasserstein Clustering.
datasets: [mnist, reuters, reuters-10k, hhar]
methods:
  [diwac, diwac-literal, gewac, clustergan, vade, dec, ae-gmm, imsat, gar, depict, gmm, kmeans,
   diwac-plus]
experiments:
  [starts, rounding, separation, course, sweep, readings, selection, toys, mixture, generation,
   collapse, identities, scale, projection, ablation, counting]
seeds: 10
budget: paper
# DEPICT and ClusterGAN, which the paper only quotes, cost the most by far. They come last.
stages:
  - [diwac, gewac, vade, dec, ae-gmm, gmm, kmeans]
  - [diwac-literal, diwac-plus, imsat, gar]

published_where: Table 1
published_note: It gives no spread, and mixes best runs with means.
published:
  diwac: {mnist: 98.42, reuters: 84.24, reuters-10k: 84.87, hhar: 92.42}
  diwac-literal:
    mnist: {value: 98.42, note: &one_row "the paper has one DiWaC row, which stands beside both of our readings"}
    reuters: {value: 84.24, note: *one_row}
    reuters-10k: {value: 84.87, note: *one_row}
    hhar: {value: 92.42, note: *one_row}
  gewac: {mnist: 97.37, reuters: 82.14, reuters-10k: 82.27, hhar: 87.54}
  clustergan:
    mnist:
      value: 90.97
      note: >-
        its published figure is purity on the 10,000 test images; its own paper gives 95, for the
        best of several runs, chosen with labels
  vade:
    mnist: {value: 94.06, best_of: 10, note: its authors give 94.46 on MNIST}
    reuters: {value: 79.38, best_of: 10}
    reuters-10k: {value: 79.83, best_of: 10}
    hhar: {value: 84.46, best_of: 10}
  # The best of nine values of its refresh interval.
  dec:
    mnist: {value: 84.30, best_of: 9}
    reuters: {value: 75.63, best_of: 9}
    reuters-10k: {value: 72.17, best_of: 9}
    hhar:
      value: 79.82
      best_of: 9
      note: its authors' code has no HHAR experiment, so that figure comes from elsewhere
  ae-gmm: {mnist: 82.56, reuters: 70.98, reuters-10k: 70.12, hhar: 78.48}
  imsat: {mnist: 98.40, reuters-10k: 71.00}
  gar:
    mnist:
      value: 98.32
      note: its published figure is on the 10,000 test images, and the authors' example scores purity
  depict: {mnist: 96.50}
  gmm: {mnist: 53.73, reuters: 55.81, reuters-10k: 54.72, hhar: 60.34}
  kmeans: {mnist: 53.47, reuters: 53.29, reuters-10k: 54.04, hhar: 59.98}
claims:
  - {where: Section 4.4, method: diwac, gains_on_start: ae-gmm}
  - {where: Section 4.4, method: ae-gmm, beats: [gmm, kmeans]}
