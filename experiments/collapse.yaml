format: 1
title: GeWaC with learned proportions (section 2.5)
function: wacbench.experiments.shared.following:gewac
scoring: wacbench.experiments.shared.scoring:snapshots
report: wacbench.experiments.collapse.report:section
method: gewac
estimator: wacbench.experiments.shared.open_settings:OpenGeWaC
settings: {proportions: learned, tolerance: 0}
options: {rows: 2000}
cases:
  slow: {}
  fast: {settings: {proportion_rate: 1.0e-2}}
budgets:
  paper: {datasets: {three-moons: {}, hhar: {}, mnist: {}}, seeds: 5, options: {every: 500}}
  cpu:
    datasets: {three-moons: {seeds: 3}, hhar: {}}
    options: {every: 25}
  quick: {datasets: {digits: {}}, options: {every: 10}}
