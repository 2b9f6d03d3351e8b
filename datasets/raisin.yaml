format: 1
title: Raisin
kind: dense
category: tables
tier: development
shape: [900, 7]
n_classes: 2
class_sizes: [450, 450]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as raisin. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/raisin
files:
  - name: data.npy
    sha256: c05cf53ad1ba084dd91a46e3eeac736bbfa79972e6e89ab97dc2a6372d222c6e
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/raisin/data.npy
  - name: label.npy
    sha256: fb38c2970fe6add1011a0298873a99e6dc6b2aedc66e112f1f4ec6a84075269a
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/raisin/label.npy
