format: 1
title: Jain
kind: dense
category: shapes
tier: development
shape: [373, 2]
n_classes: 2
class_sizes: [276, 97]
citation: Jain and Law (2005).
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: jain.data.gz
    sha256: 50e3dd285896e24f06e765382dc58966f297be6b5bb9f1c3ac731ea65109bbf4
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/jain.data.gz
  - name: jain.labels0.gz
    sha256: b8560fc938ac8c1861252e76166d428a1487b52a96526ba26bf75a80378f967e
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/jain.labels0.gz
