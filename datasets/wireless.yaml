format: 1
title: Wireless localisation
kind: dense
category: tables
tier: test
shape: [2000, 7]
n_classes: 4
class_sizes: [500, 500, 500, 500]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as wireless_indoor_localization. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/wireless_indoor_localization
files:
  - name: data.npy
    sha256: b34b21f6568b25385705cabf5d0ac498ca48d6de0a1537c9a1f65a2125f0226b
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/wireless_indoor_localization/data.npy
  - name: label.npy
    sha256: bfafb3e09aaa229db2fe589145e0dc767a7d0af44e27776dc28fcbbaa3fe401c
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/wireless_indoor_localization/label.npy
