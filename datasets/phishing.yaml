format: 1
title: Website phishing
kind: dense
category: tables
tier: test
shape: [1353, 9]
n_classes: 3
class_sizes: [702, 103, 548]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as website_phishing. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/website_phishing
files:
  - name: data.npy
    sha256: 9313dc8c9db4b185c638b8e906f87a0f750f2c9efae6612b63a077f71df1c252
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/website_phishing/data.npy
  - name: label.npy
    sha256: 921b43e4e55cf3553291e1f656cdc1784d5450f85a97afdd0fd248aad7b999f2
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/website_phishing/label.npy
