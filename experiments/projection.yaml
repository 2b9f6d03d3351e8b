format: 1
title: Two moons through PCA, kernel PCA and an auto-encoder (background chapter, Figures 6 to 9)
function: wacbench.experiments.projection.trial:project
scoring: wacbench.experiments.shared.scoring:line
report: wacbench.experiments.projection.report:section
cases:
  pca: {}
  kernel-pca: {options: {gamma: 10}}
  autoencoder: {method: ae-gmm}
budgets:
  paper: {datasets: {two-moons: {}}, seeds: 10}
  cpu: {datasets: {two-moons: {}}, seeds: 5}
  quick: {datasets: {two-moons: {}}}
tuning: >-
  The kernel's width was checked against accuracy on seed 100: gamma 1, 3, 10 and 30 gave 84.6, 95.6,
  99.7 and 92.2. The auto-encoder has Three Moons' settings.
