format: 1
title: Fetal health
kind: dense
category: tables
tier: development
shape: [2126, 21]
n_classes: 3
class_sizes: [1655, 295, 176]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as fetal_health_classification. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/fetal_health_classification
files:
  - name: data.npy
    sha256: 13a8d660e8644cb5f4c5e804949bb6e90e7de5f2cf1c440a0ef09437a0a17a58
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/fetal_health_classification/data.npy
  - name: label.npy
    sha256: 31f803cb8ebee974776463b5e0787549d33a26b043dd823a6bbb31eb45f27c89
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/fetal_health_classification/label.npy
