format: 1
title: Extended Yale B
kind: dense
category: tables
tier: test
shape: [319, 30]
n_classes: 5
class_sizes: [65, 62, 64, 63, 65]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as extyaleb. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/extyaleb
files:
  - name: data.npy
    sha256: 4832bd8a5a0fee663d2b05db97bee6753cb61e8d99c0b079aba5bda973162f58
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/extyaleb/data.npy
  - name: label.npy
    sha256: 429da38393e4f54dbd6774607049bfb57dab34f7465634c3265479ab870bec38
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/extyaleb/label.npy
