format: 1
title: User knowledge
kind: dense
category: tables
tier: test
shape: [258, 5]
n_classes: 4
class_sizes: [63, 83, 88, 24]
citation: From the collection of Jeon et al. (2025), Measuring the Validity of Clustering Validation Datasets.
licence: The copy states no terms for the data.
notes:
  - Jeon et al. gathered it from a public source, as user_knowledge_modeling. They did not make or label it.
reader: files
options: {scale: standard, labels_last: true}
folder: labeled-datasets/user_knowledge_modeling
files:
  - name: data.npy
    sha256: 0216ae772d0940cc118037383c117a2f96f6e5f9d69a50ba0833fe08cb9a554f
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/user_knowledge_modeling/data.npy
  - name: label.npy
    sha256: decf4dfbe4cc62aca038da01de4a9d5bab27f79c7519511fe0f3bcb49cad1406
    urls:
      - https://raw.githubusercontent.com/hj-n/labeled-datasets/6a954959dbc47fb22ea1afb86fda473d9c51a71a/npy/user_knowledge_modeling/label.npy
