format: 1
title: Classic3
kind: text
category: word counts
tier: development
shape: [3891, 2000]
n_classes: 3
class_sizes: [1033, 1460, 1398]
citation: Three of the SMART collections.
licence: The copy states no terms for the data.
notes:
  - The copy is NMTFcoclust's.
reader: files
options: {scale: tf-idf, array: A}
folder: classic3
files:
  - name: classic3.mat
    sha256: 94989d2c1c884945ae960f173eb2ed1cc078c5eded6786f24d2d717274d767d4
    urls:
      - https://raw.githubusercontent.com/Saeidhoseinipour/NMTFcoclust/6c12fd903742acebd43a7b214ec95ff4a0e0e1ef/Datasets/classic3.mat
