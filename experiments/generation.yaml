format: 1
title: GeWaC's generated digits (Figure 8)
function: wacbench.experiments.generation.trial:generate
scoring: wacbench.experiments.generation.scoring:score
report: wacbench.experiments.generation.report:section
method: gewac
options: {radii: [1, 2, 3, 4, 5, 6]}
budgets:
  paper: {datasets: {mnist: {}}, seeds: 10}
  cpu: {datasets: {mnist: {}}}
  quick: {datasets: {digits: {}}}
