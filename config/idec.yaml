# IDEC beside its authors' own run of DEC.
format: 1
citation: Guo, Gao, Liu and Yin (2017), Improved Deep Embedded Clustering.
datasets: [mnist, reuters-10k]
methods: [idec, dec]
seeds: 3
budget: paper
published_note: They are quoted at second hand, and have no number of runs.
published:
  idec:
    mnist: {acc: 88.06, nmi_arithmetic: 86.72}
    reuters-10k: {acc: 75.64, nmi_arithmetic: 49.81}
  dec:
    mnist: 86.55
claims:
  - {method: idec, beats: [dec], datasets: [mnist]}
