format: 1
title: Ward
class: wacbench.methods.ward:Ward
revision: 1
summary: Merges the two clusters that add the least variance
citation: Ward (1963), as scikit-learn has it.
include: [classical]
search:
  components: [100, 5, 10, 20, 50]
  cosine: [false, true]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - It has no random step, so seeds differ only where rows are sampled.
