format: 1
title: SPECTF heart
kind: dense
category: tables
tier: development
shape: [80, 44]
n_classes: 2
class_sizes: [40, 40]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as spectf_heart. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/spectf_heart
files:
  - name: data.npy
    sha256: 9e4be7e58d25187ad599554e61acab7cd081dbf4d9e5e21d0aa5a0483c577e4e
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/spectf_heart/data.npy
  - name: label.npy
    sha256: 47a9d4ad16630ac45c59902c8e6d1959c0b5d72271bc7d49e9ad51ce91b4f1ac
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/spectf_heart/label.npy
