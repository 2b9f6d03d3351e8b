format: 1
title: USPS
kind: images
category: images
tier: development
shape: [9298, 256]
image_shape: [16, 16]
n_classes: 10
class_sizes: [1553, 1269, 929, 824, 852, 716, 834, 792, 708, 821]
citation: Hull (1994), A Database for Handwritten Text Recognition Research.
licence: The copy states no terms for the data.
notes:
  - The training images come first.
  - The copy is the R package IMIFA's.
reader: files
options: {scale: min-max, label_column: first, image_shape: [16, 16]}
folder: usps
files:
  - name: USPSdigits.rda
    sha256: ba03d88f4214d02a1f8f07135b6caeea7f071e1382d7e38fa20e9af3d0292f8c
    urls:
      - https://raw.githubusercontent.com/Keefe-Murphy/IMIFA/bb2611691c42a7e396b6958a1d3b536bfc707b79/data/USPSdigits.rda
