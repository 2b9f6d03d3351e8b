# EM on the codes. Equal values give AE+GMM, DiWaC and GeWaC the same start.
format: 1
settings: {em_start: best-kmeans, variance_floor: 1.0e-3, em_starts: 10, em_rows: 20000}
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {em_starts: 3, em_rows: 5000}
departures:
  - >-
    The paper does not say how EM starts. We follow the scikit-learn of its time: the centres of the
    best of 10 k-means fits (3 at the quick budget), equal weights, the covariance of all rows, a
    variance floor of 1e-3, and then EM once. It fits at most 20,000 random rows (5,000).
