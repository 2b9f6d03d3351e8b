# EM on the codes. Equal values give AE+GMM, DiWaC and GeWaC the same start.
format: 1
settings: {em_starts: 10, em_rows: 20000}
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {em_starts: 3, em_rows: 5000}
departures:
  - >-
    EM keeps the likeliest of 10 starts (3 at the quick budget), on at most 20,000 random rows
    (5,000). The number of starts and the size of the subset are our choices.
