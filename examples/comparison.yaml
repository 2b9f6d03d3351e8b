# A paper's comparison: a new method, its ablation, and baselines. From this folder, run:
#   wacbench run comparison.yaml
datasets: [digits]
methods: [kmeans, dec]
variants:
  dec-gmm: {base: dec, title: DEC from a mixture, settings: {init: gmm}}
  ours: {class: "soft_kmeans.py:SoftKMeans", title: Ours, grid: {pull: [0, 0.01]}}
metrics: [acc, nmi_arithmetic, ami]
seeds: 3
budget: quick
