format: 1
title: Spectral
class: wacbench.methods.spectral:Spectral
revision: 2
summary: k-means on the first eigenvectors of a graph of neighbours or, on text, of all cosines
citation: Shi and Malik (2000), as scikit-learn has it.
include: [classical]
kinds:
  text: {affinity: cosine}
search:
  neighbours: [null, 8, 15, 40]
  affinity: [neighbours, cosine]
  components: [100, 10, 30]
budgets: {paper: {}, cpu: {}, quick: {}}
departures:
  - >-
    scikit-learn links each row to 10 neighbours. We take a fifth of an average cluster's rows, but
    from 8 to 50.
  - >-
    On short texts that graph has tight groups of near copies, which take all the first eigenvectors.
    So text gets the full cosine affinity, with the unit rows of Ng, Jordan and Weiss (2001).
