format: 1
title: Genie
class: wacbench.methods.genie:Genie
revision: 1
summary: Single linkage that keeps the sizes from growing too unequal
citation: Gagolewski, Bartoszuk and Cena (2016), from genieclust.
extras: {genieclust: baselines}
include: [classical]
settings: {gini_threshold: 0.3}
search:
  gini_threshold: [0.3, 0.1, 0.5, 0.7]
  components: [100, 10, 30]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - Where it is not tuned, the threshold is its authors' default.
