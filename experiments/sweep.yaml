format: 1
title: DiWaC under other readings of what the paper leaves open
function: wacbench.experiments.shared.following:diwac
scoring: wacbench.experiments.shared.scoring:snapshots
report: wacbench.experiments.sweep.report:section
method: diwac
estimator: wacbench.experiments.shared.open_settings:OpenDiWaC
# Its best result is chosen with labels, so it stays off the seeds that are reported elsewhere.
first_seed: 100
options: {rows: 5000}
cases:
  base: {}
  small-critics: {settings: {critic_hidden: [32]}}
  large-critics: {settings: {critic_hidden: [512, 512, 512]}}
  fast-critics: {settings: {critic_rate: 1.0e-3}}
  groupsort: {settings: {critic_activation: groupsort}}
  fast-groupsort: {settings: {critic_activation: groupsort, critic_rate: 1.0e-3}}
  separate-critics: {settings: {separate_critics: true}}
  short-warm-up: {settings: {warmup_steps: 50}}
  long-warm-up: {settings: {warmup_steps: 3000}}
  small-batches: {settings: {batch_size: 64}}
  large-batches: {settings: {batch_size: 512}}
  long-run: {settings: {max_steps: 4000, tolerance: 0}}
  start-codes: {settings: {critic_input: start-codes}}
  long-start-codes: {settings: {critic_input: start-codes, max_steps: 4000, tolerance: 0}}
  moving-codes: {settings: {critic_input: codes}}
budgets:
  paper:
    datasets: {mnist: {}, hhar: {}}
    seeds: 3
    options: {every: 1000}
    cases:
      long-warm-up: {settings: {warmup_steps: 20000}}
      long-run: {settings: {max_steps: 100000}}
      long-start-codes: {settings: {max_steps: 100000}}
  cpu:
    datasets: {mnist: {}, hhar: {}}
    settings: {max_steps: 1000, check_every: 1000}
    options: {every: 125}
  quick:
    datasets: {digits: {}}
    options: {every: 50}
    cases:
      large-critics: {settings: {critic_hidden: [128, 128, 128]}}
      # At this budget the critics are fast already.
      fast-critics: null
      fast-groupsort: null
      long-warm-up: {settings: {warmup_steps: 300}}
      long-run: {settings: {max_steps: 300}}
      long-start-codes: null
