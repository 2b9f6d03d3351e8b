format: 1
title: D31
kind: dense
category: shapes
tier: development
shape: [3100, 2]
n_classes: 31
class_sizes:
  [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100,
   100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100]
citation: Veenman, Reinders and Backer (2002).
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: d31.data.gz
    sha256: e683ddfda50457c695d319c913f8c008b578097f90475fa9a1f1729aef6a69f8
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/d31.data.gz
  - name: d31.labels0.gz
    sha256: c134593c678bef59bd89f4f48e90148e49b2763a355cca51f7b6231bec95649e
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/d31.labels0.gz
