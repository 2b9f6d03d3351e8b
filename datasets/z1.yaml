format: 1
title: Z1
kind: dense
category: shapes
tier: test
shape: [192, 2]
n_classes: 3
class_sizes: [64, 64, 64]
citation: Anna Gierlak, Warsaw University of Technology.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: z1.data.gz
    sha256: 7d8d5b66368ff5bb7ee6359b09b67d46ef308f1e1bcdf5ecc84a60b0608fe21e
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/z1.data.gz
  - name: z1.labels0.gz
    sha256: c9ae4184f8131893a5031485f62bc96d00b139015b5540f1583986c6546ea964
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/z1.labels0.gz
