format: 1
title: A Gaussian mixture fitted by Wasserstein distance (Figures 3 and 4)
function: wacbench.experiments.mixture.trial:fit
scoring: wacbench.experiments.mixture.scoring:score
report: wacbench.experiments.mixture.report:section
cases:
  relu: {options: {activation: relu}}
  groupsort: {options: {activation: groupsort}}
budgets:
  paper: {datasets: {three-gaussians: {}}, seeds: 10, options: {steps: 10000}}
  cpu: {datasets: {three-gaussians: {}}, seeds: 5, options: {steps: 3000}}
  quick: {datasets: {three-gaussians: {}}, options: {steps: 100}, cases: {groupsort: null}}
tuning: Its rates and its critic's size were chosen by the held-out distance, on seed 100.
