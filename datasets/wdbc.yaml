format: 1
title: WDBC
kind: dense
category: tables
tier: development
shape: [569, 30]
n_classes: 2
class_sizes: [212, 357]
citation: Wolberg, Street and Mangasarian, Breast Cancer Wisconsin (Diagnostic), UCI Machine Learning Repository.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: standard, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: wdbc.data.gz
    sha256: 55e8df49f6be51014a3effee2bc75e798eadf3bc8cee4babf78e6126a5c29369
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/uci/wdbc.data.gz
  - name: wdbc.labels0.gz
    sha256: e4e3c7e7a50b4273ca20628b76e2bcc8647a4d2f99385904073ed0084bd2dc36
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/uci/wdbc.labels0.gz
