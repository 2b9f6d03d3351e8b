format: 1
title: Date fruit
kind: dense
category: tables
tier: development
shape: [898, 34]
n_classes: 7
class_sizes: [65, 98, 204, 72, 166, 199, 94]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as date_fruit. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/date_fruit
files:
  - name: data.npy
    sha256: 6615a3c460243460078166131d8873ab91fbf9b83de1ae35a99aa2442d316953
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/date_fruit/data.npy
  - name: label.npy
    sha256: a549510cf714dc04d9ccd9b3174e23392deb79948d6e33206795162c7d8a10ed
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/date_fruit/label.npy
