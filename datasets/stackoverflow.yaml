format: 1
title: Stack Overflow
kind: text
category: raw text
tier: development
shape: [20000, 2000]
n_classes: 20
class_sizes:
  [1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000,
   1000, 1000, 1000, 1000]
citation: Xu et al. (2017), from the titles of questions on Stack Overflow.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Rakib et al. (2020).
reader: files
options: {scale: tf-idf, file_format: delimited, header: false, label_column: 1, text_column: 2}
folder: stackoverflow
files:
  - name: stackoverflow_true_text
    sha256: e683a764d1c05828ee13828695fb273c3d61991b853af716da383061356e9ff5
    urls:
      - https://raw.githubusercontent.com/rashadulrakib/short-text-clustering-enhancement/f363b66e6fd51f9dd1db679d2a9ce55538ab9868/data/stackoverflow/stackoverflow_true_text
