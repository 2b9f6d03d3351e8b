format: 1
title: Parkinson's
kind: dense
category: tables
tier: development
shape: [195, 22]
n_classes: 2
class_sizes: [48, 147]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as parkinsons. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/parkinsons
files:
  - name: data.npy
    sha256: 66106e8c20bce77630164ca65b9eaba0a32da9f404db223365aaf7374dafd8c2
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/parkinsons/data.npy
  - name: label.npy
    sha256: 5b6183fbd22cdf494b5b63c40d84aad18f927972cde7f2302003ad37412a0928
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/parkinsons/label.npy
