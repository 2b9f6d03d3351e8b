format: 1
title: DiWaC's objective and accuracy along training
function: wacbench.experiments.shared.following:diwac
scoring: wacbench.experiments.shared.scoring:snapshots
report: wacbench.experiments.course.report:section
cases:
  diwac: {method: diwac, estimator: "wacbench.experiments.shared.open_settings:OpenDiWaC"}
  diwac-literal: {method: diwac-literal, estimator: "wacbench.experiments.shared.open_settings:OpenDiWaCLiteral"}
options: {rows: 5000, exact_rows: 1500}
budgets:
  paper: {datasets: {mnist: {}, hhar: {}}, seeds: 5, options: {every: 500}}
  cpu: {datasets: {mnist: {}, hhar: {}}, options: {every: 125}}
  quick: {datasets: {digits: {}}, options: {every: 25, exact_rows: 300}}
