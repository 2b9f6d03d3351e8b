format: 1
title: Hepatitis
kind: dense
category: tables
tier: test
shape: [80, 19]
n_classes: 2
class_sizes: [13, 67]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as hepatitis. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/hepatitis
files:
  - name: data.npy
    sha256: 5674740bbfa2398653bd028216ad1990d71dc24508a6a21823785755e2a7a9ed
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/hepatitis/data.npy
  - name: label.npy
    sha256: 427879633e33ee225693d7b85e2e50bfdba06d343045dc301f9cc42ee8093597
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/hepatitis/label.npy
