# N2D at its published schedule.
format: 1
citation: McConville, Santos-Rodriguez, Piechocki and Craddock (2020), N2D.
datasets: [mnist, fashion-mnist, hhar]
methods: [n2d]
seeds: 3
budget: paper
published_note: They are quoted at second hand, and appear to be of one run each.
published:
  n2d:
    mnist: {acc: 97.9, nmi_arithmetic: 94.2}
    fashion-mnist: {acc: 67.2, nmi_arithmetic: 68.4}
    hhar: {acc: 80.1, nmi_arithmetic: 68.3}
