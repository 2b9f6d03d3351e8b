format: 1
title: Three of the sweep's best readings, over seeds
function: wacbench.experiments.shared.fitting:fit
report: wacbench.experiments.readings.report:section
method: diwac
estimator: wacbench.experiments.shared.open_settings:OpenDiWaC
cases:
  start-codes: {settings: {critic_input: start-codes}}
  long-start-codes: {settings: {critic_input: start-codes, max_steps: 4000, tolerance: 0}}
  small-critics: {settings: {critic_hidden: [32]}}
budgets:
  paper:
    datasets: {mnist: {}, hhar: {}}
    seeds: 5
    cases:
      long-start-codes: {settings: {max_steps: 100000}}
  cpu:
    datasets: {mnist: {}, hhar: {}}
    seeds: 5
    # The sweep's schedule.
    settings: {max_steps: 1000, check_every: 1000}
  quick:
    datasets: {digits: {}}
    cases:
      long-start-codes: {settings: {max_steps: 300}}
tuning: Its readings were chosen by their mean gain over MNIST and HHAR, on seed 100. They are among the sweep's four best.
