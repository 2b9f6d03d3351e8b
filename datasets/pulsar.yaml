format: 1
title: Pulsar
kind: dense
category: tables
tier: test
shape: [9273, 8]
n_classes: 2
class_sizes: [8423, 850]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as predicting_pulsar_star. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/predicting_pulsar_star
files:
  - name: data.npy
    sha256: d1847e9db5061f42f4b586cbe49dbe4caff46639f8742e65f0b226af641aee11
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/predicting_pulsar_star/data.npy
  - name: label.npy
    sha256: eca45adebfdd2c335cb1a0955f26d4b608264f3604a55cba281708dddd2b5ec3
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/predicting_pulsar_star/label.npy
