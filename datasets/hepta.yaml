format: 1
title: Hepta
kind: dense
category: shapes
tier: test
shape: [212, 3]
n_classes: 7
class_sizes: [32, 30, 30, 30, 30, 30, 30]
citation: Ultsch (2005), Fundamental Clustering Problems Suite.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: hepta.data.gz
    sha256: c203611cd98ba98f303ef310da418079c45ddb34068f075d63bb463726c4db9d
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/fcps/hepta.data.gz
  - name: hepta.labels0.gz
    sha256: 713b405d033f4970520bbfe61b59f3d22289034a87b34339dee77b941aecc929
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/fcps/hepta.labels0.gz
