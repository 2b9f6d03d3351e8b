# Conda supplies Python alone. The one list of dependencies is in pyproject.toml.
name: wacbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[dev]
