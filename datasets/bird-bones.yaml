format: 1
title: Bird bones
kind: dense
category: tables
tier: development
shape: [413, 10]
n_classes: 6
class_sizes: [38, 48, 124, 116, 23, 64]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as birds_bones_and_living_habits. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/birds_bones_and_living_habits
files:
  - name: data.npy
    sha256: 105634d36b2a3659b51f108eff1f0c3ed4b1909ebb1b2108327fb36047234c7f
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/birds_bones_and_living_habits/data.npy
  - name: label.npy
    sha256: 55252fedbedbbd3e3c3854edd0b62fd28110573896514f2d8ca3e567f0d8c26f
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/birds_bones_and_living_habits/label.npy
