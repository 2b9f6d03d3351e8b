format: 1
title: Turkish music emotion
kind: dense
category: tables
tier: development
shape: [400, 50]
n_classes: 4
class_sizes: [100, 100, 100, 100]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as turkish_music_emotion. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/turkish_music_emotion
files:
  - name: data.npy
    sha256: cc316d4b16a4693e007ff0d649533ae369fea52b279ce893ee19e65488a803f2
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/turkish_music_emotion/data.npy
  - name: label.npy
    sha256: af8a1a9c81b2711fd1b77b591b542fff9fe76b10f5eeeedf2fd32bfdd01690c6
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/turkish_music_emotion/label.npy
