format: 1
title: Line
kind: dense
category: shapes
tier: test
shape: [250, 2]
n_classes: 2
class_sizes: [200, 50]
citation: Graves and Pedrycz (2010), labelled by Cena and Gagolewski.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: line.data.gz
    sha256: 153893931c4682efb324739ca0bb52636c1e84b81bb83b38ee47e77e9613c7ef
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/graves/line.data.gz
  - name: line.labels0.gz
    sha256: 158eda53f985e5d070a18d390c4775dc70d61c89f3d2c4386f659c2a115b9135
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/graves/line.labels0.gz
