format: 1
title: S4
kind: dense
category: shapes
tier: test
shape: [5000, 2]
n_classes: 15
class_sizes: [300, 316, 327, 320, 323, 324, 327, 336, 337, 344, 347, 350, 349, 350, 350]
citation: Fränti and Virmajoki (2006).
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: s4.data.gz
    sha256: d8fcd3a6a1ea1a914057afa6c68a7d6244dfe8cdfc3500db04f07cf3705a37ce
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/s4.data.gz
  - name: s4.labels0.gz
    sha256: ed579d229988cd0325d3ce1ab8f5c83a38f59695af54d8be53e355369b3e0bad
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/sipu/s4.labels0.gz
