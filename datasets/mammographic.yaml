format: 1
title: Mammographic mass
kind: dense
category: tables
tier: test
shape: [830, 5]
n_classes: 2
class_sizes: [427, 403]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as mammographic_mass. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/mammographic_mass
files:
  - name: data.npy
    sha256: fd1ac758f8d347072c4c8b5addd0b9f916f1bdefde283f3b04b040b93ac5847d
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/mammographic_mass/data.npy
  - name: label.npy
    sha256: b59f66914e8c9036f21d8dc714cc26383c7ed9fa8e4a75ad6798b66c31e6d5a4
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/mammographic_mass/label.npy
