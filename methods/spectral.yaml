format: 1
title: Spectral
class: wacbench.methods.spectral:Spectral
revision: 1
summary: k-means on the first eigenvectors of a graph of neighbours or, on text, of all cosines
citation: Shi and Malik (2000), as scikit-learn has it.
include: [classical]
settings: {neighbours: 10}
kinds:
  text: {affinity: cosine}
search:
  neighbours: [10, null, 20, 40]
  components: [100, 10, 30]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - >-
    On short texts the graph of neighbours has tight groups of near copies, which take all the first eigenvectors.
    So text gets the full cosine affinity, with the unit rows of Ng, Jordan and Weiss (2001).
