format: 1
title: MK2
kind: dense
category: shapes
tier: development
shape: [1000, 2]
n_classes: 2
class_sizes: [500, 500]
citation: Mateusz Kobyłka, Warsaw University of Technology.
licence: CC BY 4.0
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: mk2.data.gz
    sha256: 056ca5a4963dab17322827ff0dcf9a64cc42bd95fe2815ddbfc6572cdd7bbef6
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/mk2.data.gz
  - name: mk2.labels0.gz
    sha256: 11f046efb70c96411343368c524853635973b801e539197fffaf983673905dae
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/mk2.labels0.gz
