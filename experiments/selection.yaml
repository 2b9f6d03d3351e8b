format: 1
title: What each rule picks for K (sections 2.4 and 3.5, Figure 5)
function: wacbench.experiments.selection.trial:choose_k
planning: wacbench.experiments.selection.planning:plan
report: wacbench.experiments.selection.report:section
cases:
  diwac: {method: diwac}
  # Figure 5 scores the models after steps 1 to 3, and step 3 does not change what is scored.
  gewac: {method: gewac, settings: {max_steps: 0}}
budgets:
  paper:
    seeds: 10
    datasets:
      three-moons: {seeds: 30, options: &few {values: [2, 3, 4, 5, 6]}}
      various-2d: {options: &more {values: [2, 3, 4, 5, 6, 7, 8]}}
      digits: {options: {values: [4, 6, 8, 9, 10, 11, 12, 14]}}
      hhar: {options: {values: [2, 3, 4, 5, 6, 7, 8, 10]}}
  cpu:
    # A trial fits a model for each K, so its schedule is shorter than a run's.
    settings: {warmup_steps: 300, max_steps: 300}
    datasets:
      three-moons: {seeds: 10, options: *few}
      various-2d: {seeds: 10, options: *more}
      digits: {options: {values: [4, 7, 10, 13, 16]}}
      hhar: {options: {values: [2, 4, 6, 8, 10]}}
  quick:
    datasets:
      three-moons: {options: {values: [2, 3, 4]}}
