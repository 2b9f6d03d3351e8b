format: 1
title: ISOLET
kind: dense
category: tables
tier: development
shape: [1560, 617]
n_classes: 26
class_sizes:
  [60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60, 60,
   60, 60]
citation: Cole and Fanty, ISOLET, UCI Machine Learning Repository.
licence: The copy states no terms for the data.
notes:
  - The first 30 speakers.
  - The copy is scikit-feature's.
reader: files
options: {scale: standard}
folder: isolet
files:
  - name: Isolet.mat
    sha256: ea73c69b1342a7def8199458e53a70307a83d557eceb2579863dda57c3ccd2b1
    urls:
      - https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/Isolet.mat
