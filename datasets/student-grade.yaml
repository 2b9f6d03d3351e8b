format: 1
title: Student grade
kind: dense
category: tables
tier: test
shape: [395, 29]
n_classes: 2
class_sizes: [130, 265]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as student_grade. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/student_grade
files:
  - name: data.npy
    sha256: 8fa762b7bda4e38c69c85f7bd02782800437ee06249be43993a99ab2f7577fbb
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/student_grade/data.npy
  - name: label.npy
    sha256: 1edbd10ab34b923aed354e563454653dcb3151af4aca9d80ccca902197b7ba7d
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/student_grade/label.npy
