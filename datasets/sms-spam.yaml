format: 1
title: SMS spam
kind: dense
category: tables
tier: test
shape: [835, 500]
n_classes: 2
class_sizes: [723, 112]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as sms_spam_collection. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/sms_spam_collection
files:
  - name: data.npy
    sha256: 83f367f3197a31dce0a84372639094a23e35b22535847a3a41e22c39f027bcb3
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/sms_spam_collection/data.npy
  - name: label.npy
    sha256: 8d880d9da03dd2db6352293820ccb74f4b34b7719aadc931fac96b6d6025e142
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/sms_spam_collection/label.npy
