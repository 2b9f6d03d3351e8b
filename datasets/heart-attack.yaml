format: 1
title: Heart attack
kind: dense
category: tables
tier: development
shape: [303, 13]
n_classes: 2
class_sizes: [138, 165]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as heart_attack_analysis_prediction_dataset. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/heart_attack_analysis_prediction_dataset
files:
  - name: data.npy
    sha256: 1b3935c934f15d7d18dae530582139f3817cbf861d20d2bef969816494fbaccf
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/heart_attack_analysis_prediction_dataset/data.npy
  - name: label.npy
    sha256: cb9646b4c474585ed3ad39ee2fce734d9ded77a166e614276bed69641af1b0da
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/heart_attack_analysis_prediction_dataset/label.npy
