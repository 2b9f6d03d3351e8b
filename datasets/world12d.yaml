format: 1
title: World 12-D
kind: dense
category: tables
tier: development
shape: [150, 12]
n_classes: 5
class_sizes: [42, 37, 8, 22, 41]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as world12d. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/world12d
files:
  - name: data.npy
    sha256: 92b3f017b80cd1277b3353ffbd7101c1b4df4abdeeeaa34b4c4b1810211752b8
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/world12d/data.npy
  - name: label.npy
    sha256: ab6c93598e99d58b4cef8c4fdf199547812fd7a912c31189dd33664ec87b1f50
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/world12d/label.npy
