format: 1
title: GMM (diagonal)
class: wacbench.methods.gmm:GMM
revision: 1
summary: A diagonal Gaussian mixture on the features
citation: Dempster, Laird and Rubin (1977), as scikit-learn has it.
published_in: paper
settings: {em_start: best-kmeans, em_starts: 10, variance_floor: 1.0e-3, em_rows: 20000}
search:
  variance_floor: [1.0e-3, 1.0e-6, 1.0e-2, 0.1, 1.0]
  em_start: [best-kmeans, likeliest]
# The cells of published tables, and those that stand beside them, keep their settings.
untuned: [mnist, reuters, reuters-10k, reuters-10k-idec, reuters-10k-vade, hhar, digits, rcv1-sample-10k]
budgets:
  paper:
    datasets:
      mnist: {em_rows: 70000}
  cpu: {}
  quick:
    settings: {em_starts: 1, em_rows: 5000}
departures:
  - >-
    The paper gives no start, variance floor or input scale. Start and floor are those of the
    scikit-learn of its time, untuned. The floor matters: the experiment `starts` shows how much.
  - >-
    EM needs dense rows, so it fits at most 20,000 random ones, but all of MNIST at the paper
    budget. Every row is then assigned.
