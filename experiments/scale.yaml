format: 1
title: DiWaC on rescaled data (section 3.6)
function: wacbench.experiments.shared.fitting:fit
scoring: wacbench.experiments.shared.scoring:line
report: wacbench.experiments.scale.report:section
method: diwac
cases:
  "1": {}
  # The control: how far a run moves under a change that is hardly one.
  "1.001": {settings: {input_scale: 1.001}}
  "0.01": {settings: {input_scale: 0.01}}
  "100": {settings: {input_scale: 100}}
budgets:
  paper: {datasets: {various-2d: {}, hhar: {}}, seeds: 5}
  cpu: {datasets: {various-2d: {}}, seeds: 3}
  quick: {datasets: {digits: {}}, cases: {"1.001": null, "0.01": null}}
