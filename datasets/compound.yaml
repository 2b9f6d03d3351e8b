format: 1
title: Compound
kind: dense
category: shapes
tier: development
shape: [399, 2]
n_classes: 6
class_sizes: [158, 92, 50, 45, 38, 16]
citation: Zahn (1971).
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: compound.data.gz
    sha256: 1fd0130e15980bfaf507d7f8a5cea9906c7e37ba9dd69bde6604f714668e671f
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/compound.data.gz
  - name: compound.labels0.gz
    sha256: 907cad41fe1483aefc38bab2521a491aa31b3cd9ec16b97357ffb18cfe8ef437
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/compound.labels0.gz
