format: 1
title: Biomedical
kind: text
category: raw text
tier: test
shape: [20000, 2000]
n_classes: 20
class_sizes:
  [1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000,
   1000, 1000, 1000, 1000]
citation: Xu et al. (2017), from the titles of biomedical papers.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Rakib et al. (2020).
reader: files
options: {scale: tf-idf, file_format: delimited, header: false, label_column: 1, text_column: 2}
folder: biomedical
files:
  - name: biomedical_true_text
    sha256: a52cc072e35bfac1a971880ff3222239438cea24571b8910dd549f1831b34a04
    urls:
      - https://raw.githubusercontent.com/rashadulrakib/short-text-clustering-enhancement/f363b66e6fd51f9dd1db679d2a9ce55538ab9868/data/biomedical/biomedical_true_text
