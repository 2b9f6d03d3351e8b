format: 1
title: Banknote
kind: dense
category: tables
tier: test
shape: [1372, 4]
n_classes: 2
class_sizes: [762, 610]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as banknote_authentication. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/banknote_authentication
files:
  - name: data.npy
    sha256: f7ed9524066400e5ed501fbb8a78f0ee2242f4b3a44ede787a18c8adc57c30f2
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/banknote_authentication/data.npy
  - name: label.npy
    sha256: c6f86d8556718ae6938835378f016f7810bec01162b146d1ee09ee314b64cb5a
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/banknote_authentication/label.npy
