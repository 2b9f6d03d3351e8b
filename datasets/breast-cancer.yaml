format: 1
title: Breast cancer (original)
kind: dense
category: tables
tier: development
shape: [683, 9]
n_classes: 2
class_sizes: [444, 239]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as breast_cancer_wisconsin_original. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/breast_cancer_wisconsin_original
files:
  - name: data.npy
    sha256: a4b6314f2d0976efc2686c11bd55a80c5bb7a4f105ef5cceaf7257db8a2072b1
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/breast_cancer_wisconsin_original/data.npy
  - name: label.npy
    sha256: 7d9efdf936b4747af42eca298dce0a259240815416382ec87becab11e8e850ac
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/breast_cancer_wisconsin_original/label.npy
