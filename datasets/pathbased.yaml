format: 1
title: Path-based
kind: dense
category: shapes
tier: development
shape: [300, 2]
n_classes: 3
class_sizes: [110, 97, 93]
citation: Chang and Yeung (2008).
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: pathbased.data.gz
    sha256: ed164af40a6de196133c29237320296164005f33cc0414be9960434403ee071f
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/pathbased.data.gz
  - name: pathbased.labels0.gz
    sha256: b99e634866e0cda30a4512c291dbb9bf60ed5d39cdbd221ee4a3cf57343d21c7
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/pathbased.labels0.gz
