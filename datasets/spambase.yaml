format: 1
title: Spambase
kind: dense
category: tables
tier: test
shape: [4601, 57]
n_classes: 2
class_sizes: [2788, 1813]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as spambase. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/spambase
files:
  - name: data.npy
    sha256: 2fe76b90b388b7ce9848e163895f96b44a9437e11116e32e252b23d96f431e96
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/spambase/data.npy
  - name: label.npy
    sha256: 3d571efb0f7fc1ef3ae6f6a509434e81a5bedab470767ca17837dd26f9142afe
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/spambase/label.npy
