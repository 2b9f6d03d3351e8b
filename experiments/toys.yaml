format: 1
title: Three Moons and Various 2D (Figures 6 and 7)
function: wacbench.experiments.shared.fitting:fit
scoring: wacbench.experiments.shared.scoring:line
report: wacbench.experiments.toys.report:section
cases:
  kmeans: {method: kmeans}
  ae-gmm: {method: ae-gmm}
  diwac: {method: diwac}
  gewac: {method: gewac}
budgets:
  paper: {datasets: {three-moons: {}, various-2d: {}}, seeds: 10}
  cpu: {datasets: {three-moons: {}, various-2d: {}}, seeds: 5}
  quick: {datasets: {three-moons: {}, various-2d: {}}}
tuning: The auto-encoder's settings were chosen while looking at accuracy on seeds 100 to 104.
