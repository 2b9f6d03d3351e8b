format: 1
title: Stripes
kind: dense
category: shapes
tier: development
shape: [5000, 2]
n_classes: 2
class_sizes: [2500, 2500]
citation: Michał Maciąg, Warsaw University of Technology.
licence: CC BY 4.0
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: stripes.data.gz
    sha256: 318a0c7a92c641b9140bc697164377fb16518782d54413ddabade81a047a4ba0
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/stripes.data.gz
  - name: stripes.labels0.gz
    sha256: 4796999e9aed88258f658ee38a9bfacfdda69cd6477cdd170c75e4d9f5857ca0
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/stripes.labels0.gz
