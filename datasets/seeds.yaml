format: 1
title: Seeds
kind: dense
category: tables
tier: development
shape: [210, 7]
n_classes: 3
class_sizes: [70, 70, 70]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as seeds. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/seeds
files:
  - name: data.npy
    sha256: 155328d37be012e7ddaca758e1d3ad2490d24806f6ef551ef8ced615e1745e4b
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/seeds/data.npy
  - name: label.npy
    sha256: 9b02e6c09061c830f0804753d3a6aa9ee64d9102cab6d6e9244afddb96ac4e04
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/seeds/label.npy
