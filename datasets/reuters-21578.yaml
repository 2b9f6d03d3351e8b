format: 1
title: Reuters-21578
kind: text
category: word counts
tier: development
shape: [7285, 2000]
n_classes: 10
class_sizes: [3713, 2055, 321, 298, 245, 197, 142, 114, 110, 90]
citation: Lewis (1997), as Deng Cai prepared it.
licence: The copy states no terms for the data.
notes:
  - The 10 largest of its 65 classes. It is not the paper's Reuters.
  - The copy is NMTFcoclust's.
reader: files
options: {scale: tf-idf, largest_classes: 10}
folder: reuters-21578
files:
  - name: Reuters21578.mat
    sha256: 2e442026efc64cfbcd3a531b4bc99b21eed6c5463276dbfa69d096f91dd5c245
    urls:
      - https://raw.githubusercontent.com/Saeidhoseinipour/NMTFcoclust/6c12fd903742acebd43a7b214ec95ff4a0e0e1ef/Datasets/Reuters21578.mat
