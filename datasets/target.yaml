format: 1
title: Target
kind: dense
category: shapes
tier: development
shape: [770, 2]
n_classes: 6
class_sizes: [395, 363, 3, 3, 3, 3]
citation: Ultsch (2005), Fundamental Clustering Problems Suite.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: target.data.gz
    sha256: d466d80ba2c04086c9f7790f11139a99ee2e2f21ac335630ccc5bece54b48b43
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/fcps/target.data.gz
  - name: target.labels0.gz
    sha256: e8ba3f80294673ced893d9f84de12a182e5762b943620170e33defa1ba2d1d86
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/fcps/target.labels0.gz
