format: 1
title: Dermatology
kind: dense
category: tables
tier: test
shape: [358, 34]
n_classes: 6
class_sizes: [111, 60, 71, 48, 48, 20]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as dermatology. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/dermatology
files:
  - name: data.npy
    sha256: 42e9507ab2f3e57e23bf9cfd60ba8a4b1371573e65a9007bf003ce6ac9382a95
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/dermatology/data.npy
  - name: label.npy
    sha256: b0fdb5e7817af2c888cf13444a88c3a560c4923976f66d2e61370b7c51b3c105
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/dermatology/label.npy
