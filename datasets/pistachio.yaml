format: 1
title: Pistachio
kind: dense
category: tables
tier: development
shape: [2148, 28]
n_classes: 2
class_sizes: [1232, 916]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as pistachio. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/pistachio
files:
  - name: data.npy
    sha256: 6183362fd2cba5552ae1cf0abc8f4ea9ff87c5020127e57fa5a599c37a05d404
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/pistachio/data.npy
  - name: label.npy
    sha256: eab377bfec2bf71c561cc6696c3efdfc88d95ea128d633566138febbb4d25c1b
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/pistachio/label.npy
