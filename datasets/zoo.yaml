format: 1
title: Zoo
kind: dense
category: tables
tier: development
shape: [101, 16]
n_classes: 7
class_sizes: [41, 20, 5, 13, 4, 8, 10]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as zoo. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/zoo
files:
  - name: data.npy
    sha256: b1f948593cd2dae4bf76893b4aee36b652b280c07ea1cd55e64cc58acad0f2d6
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/zoo/data.npy
  - name: label.npy
    sha256: 611ae0a7bd24cb553bda9a8cafbbca2121813b248a8186ca942c372ee33fe0cc
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/zoo/label.npy
