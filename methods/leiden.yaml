format: 1
title: Leiden
class: wacbench.methods.leiden:Leiden
revision: 2
summary: Communities in a graph of neighbours, at a resolution that gives K
citation: Traag, Waltman and van Eck (2019), as igraph has it.
extras: {igraph: baselines}
include: [classical]
settings: {neighbours: 15, least_share: 0.25}
search:
  neighbours: [15, 8, 30, 60]
  least_share: [0.25, 0.02, 0.1]
  components: [100, 10, 30]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - >-
    It takes no K. The resolution is bisected up to ten times, for K communities once the tiny
    ones are merged into their neighbours. If it ends with more, the K largest stay. Every other row joins its nearest row in those.
