format: 1
title: DiWaC's objective for the true classes, each method's partition and shuffled labels
function: wacbench.experiments.separation.trial:measure
report: wacbench.experiments.separation.report:section
partitions: [diwac, diwac-literal, gewac, vade, dec, ae-gmm, gmm, kmeans]
budgets:
  paper:
    datasets: {mnist: {}, reuters-10k: {}, hhar: {}}
    seeds: 10
    options: {sizes: [1000, 3000, 6000], critic_hidden: [256, 256], steps: 5000}
  cpu:
    datasets: {mnist: {}, hhar: {}}
    seeds: 5
    options: {sizes: [500, 1000, 3000], critic_hidden: [256, 256], steps: 300}
  quick:
    datasets: {digits: {}}
    options: {sizes: [200, 500], critic_hidden: [64, 64], steps: 100}
