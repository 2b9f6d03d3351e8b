# What DiWaC and GeWaC have in common from the critics' warm-up on.
format: 1
settings:
  batch_size: 256
  critic_hidden: [256, 256]
  warmup_rate: 1.0e-3
  rate: 1.0e-5
  critic_rate: 1.0e-5
  tolerance: 0.001
budgets:
  paper:
    settings: {warmup_steps: 5000, check_every: 1000, max_steps: 20000}
  cpu:
    settings: {warmup_steps: 1000, check_every: 500, max_steps: 2000}
    datasets:
      three-moons: &narrow {critic_hidden: [64, 64], warmup_steps: 300, check_every: 150, max_steps: 300}
      various-2d: *narrow
  quick:
    settings:
      critic_hidden: [64, 64]
      critic_rate: 1.0e-3
      warmup_steps: 100
      check_every: 50
      max_steps: 100
departures:
  - >-
    The paper gives no critic architecture, batch size, schedule or input scale. All are our choices.
    Critics are ReLU networks with two hidden layers of 256, spectrally normalised.
  - >-
    The paper uses Adam at 1e-5 throughout. We keep that for step 4, unless noted, and warm the critics
    up at 1e-3.
    At the quick budget the critics stay at 1e-3.
  - >-
    The paper trains until convergence and gives no test for it. We stop when under 0.1% of the rows
    changed cluster between two checks, or at a cap on the steps.
  - >-
    A Cholesky diagonal that EM puts outside the bounds of Eq. 49 starts just inside them.
    The start's accuracy is that of EM's own mixture, and so equals AE+GMM's.
