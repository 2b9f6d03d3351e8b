format: 1
title: The outlier example, Eq. 40, scaling, and k-means as optimal transport
function: wacbench.experiments.identities.trial:check
report: wacbench.experiments.identities.report:section
budgets:
  paper: {datasets: {various-2d: {}, digits: {}}, seeds: 10, options: {rows: 1000}}
  cpu: {datasets: {various-2d: {}, digits: {}}, seeds: 3, options: {rows: 400}}
  quick: {datasets: {digits: {}}, options: {rows: 150}}
