format: 1
title: ORL faces
kind: images
category: images
tier: test
shape: [400, 1024]
image_shape: [32, 32]
n_classes: 40
class_sizes:
  [10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
   10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10]
citation: AT&T Laboratories Cambridge, The ORL Database of Faces.
licence: The copy states no terms for the data.
notes:
  - The copy is scikit-feature's.
reader: files
options: {scale: min-max, image_shape: [32, 32], column_major: true}
folder: orl
files:
  - name: ORL.mat
    sha256: e257ec36002e48688ed7f3b9fda13f479f2fd98864fa0672d1353eda1912b189
    urls:
      - https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/ORL.mat
