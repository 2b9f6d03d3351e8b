format: 1
title: GMM (diagonal)
class: wacbench.methods.gmm:GMM
revision: 1
citation: Dempster, Laird and Rubin (1977), as scikit-learn has it.
published: {mnist: 53.73, reuters: 55.81, reuters-10k: 54.72, hhar: 60.34}
settings: {variance_floor: 1.0e-6, em_rows: 20000}
budgets:
  paper:
    settings: {em_starts: 10}
    datasets:
      mnist: {em_rows: 70000}
  cpu:
    settings: {em_starts: 3}
  quick:
    settings: {em_starts: 1, em_rows: 5000}
departures:
  - >-
    The paper gives no number of starts, variance floor or input scale. The floor is scikit-learn's
    default, untuned. It matters on images and text, where many features are constant in a cluster.
  - >-
    EM needs dense rows, so it fits at most 20,000 random ones, but all of MNIST at the paper
    budget. Every row is then assigned.
