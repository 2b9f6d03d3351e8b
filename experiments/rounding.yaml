format: 1
title: How far other rounding alone moves AE+GMM, seed by seed
function: wacbench.experiments.shared.fitting:fit
report: wacbench.experiments.rounding.report:section
method: ae-gmm
settings: {precision: float32}
cases:
  plain: {}
  # The same matrix products from another library, which sums in another order.
  other-library: {settings: {onednn: false}}
  # The next number after 1 in float32.
  last-bit: {settings: {input_scale: 1.00000012}}
budgets:
  paper: {datasets: {hhar: {}}, seeds: 20}
  # In float32, the plain case is the method's own run.
  cpu: {datasets: {hhar: {}}, seeds: 10, cases: {plain: null}}
  quick: {datasets: {digits: {}}, cases: {plain: null}}
