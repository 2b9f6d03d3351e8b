format: 1
title: Echocardiogram
kind: dense
category: tables
tier: development
shape: [61, 10]
n_classes: 2
class_sizes: [44, 17]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as echocardiogram. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/echocardiogram
files:
  - name: data.npy
    sha256: ca2c06059d58099cca060400680ea111be7e00244cfa463358ee8e46c15c84a5
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/echocardiogram/data.npy
  - name: label.npy
    sha256: 64d8620c39965e555b7a2bb841db459c0c504063e2775f962031a2e98a97ff79
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/echocardiogram/label.npy
