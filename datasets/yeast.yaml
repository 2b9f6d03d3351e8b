format: 1
title: Yeast
kind: dense
category: tables
tier: development
shape: [1484, 8]
n_classes: 10
class_sizes: [244, 429, 463, 44, 51, 163, 35, 30, 20, 5]
citation: Nakai, Yeast, UCI Machine Learning Repository.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: standard, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: yeast.data.gz
    sha256: b5b1d03627872e9710393a606f78888c995c85216583563728c9a3c6852b4597
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/uci/yeast.data.gz
  - name: yeast.labels0.gz
    sha256: 06d6e8594116f63a70e5a7bdede2c687c9a92080cfe9298d3bda42a13c57b1d4
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/uci/yeast.labels0.gz
