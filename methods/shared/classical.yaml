# What the methods from other libraries have in common.
format: 1
settings: {components: 100}
kinds:
  text: {cosine: true}
budgets:
  paper: {}
  cpu: {}
  quick:
    settings: {sample_rows: 2000}
departures:
  - >-
    Rows of over 100 columns are cut to 100 principal components. Text is not centred, and its rows
    then get length 1.
  - >-
    At most 20,000 random rows are clustered (10,000 by Ward, HDBSCAN and FINCH, which hold all distances).
    Every other row joins its nearest.
