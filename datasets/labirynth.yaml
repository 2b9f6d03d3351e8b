format: 1
title: Labirynth
kind: dense
category: shapes
tier: test
shape: [3546, 2]
n_classes: 6
class_sizes: [1502, 722, 719, 250, 250, 103]
citation: Adam Wawrzeńczyk, Warsaw University of Technology.
licence: CC BY 4.0
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: labirynth.data.gz
    sha256: ac5e790adb1e007ffa10ae7f0fe90ed58d44e37798591f46edacb0ece56d5c0b
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/labirynth.data.gz
  - name: labirynth.labels0.gz
    sha256: 43ba7b19c6cbbdfee409604ae702c60f92c7948ca26c6617c8d56ca3efdadaa4
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/labirynth.labels0.gz
