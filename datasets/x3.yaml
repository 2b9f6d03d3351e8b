format: 1
title: X3
kind: dense
category: shapes
tier: test
shape: [185, 2]
n_classes: 4
class_sizes: [65, 50, 40, 30]
citation: Eliza Kaczorek, Warsaw University of Technology.
licence: The copy states no terms for the data.
notes:
  - The copy is that of Gagolewski (2022), A framework for benchmarking clustering algorithms.
reader: files
options: {scale: centre, file_format: delimited, header: false, labels_last: true}
folder: clustering-data
files:
  - name: x3.data.gz
    sha256: 486eedfe3bbb1570fab5da88fe567c61b263e559abcb5ba7f2ff95115bb37398
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/x3.data.gz
  - name: x3.labels0.gz
    sha256: 2f457b3cf1fd6778ed2a8c6774f577ed1b87105e658692d03a7795a08061e960
    urls:
      - https://raw.githubusercontent.com/gagolews/clustering-data-v1/27ac73a6fd331fb18181419838d2e753dd1b5f80/wut/x3.labels0.gz
