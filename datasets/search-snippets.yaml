format: 1
title: Search snippets
kind: text
category: raw text
tier: test
shape: [12340, 2000]
n_classes: 8
class_sizes: [1500, 1500, 2210, 2660, 370, 1180, 1500, 1420]
citation: Phan, Nguyen and Horiguchi (2008), from the results of web searches.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Rakib et al. (2020).
reader: files
options: {scale: tf-idf, file_format: delimited, header: false, label_column: 1, text_column: 2}
folder: search_snippets
files:
  - name: search_snippets_true_text
    sha256: e39dbcb5d956c2a34d1a68727c18b05646dfd4921857f7f61beccf6481e94787
    urls:
      - https://raw.githubusercontent.com/rashadulrakib/short-text-clustering-enhancement/f363b66e6fd51f9dd1db679d2a9ce55538ab9868/data/search_snippets/search_snippets_true_text
