name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  WACBENCH_CACHE: ${{ github.workspace }}/.cache

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      matrix:
        python: ["3.11", "3.12"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make cpu-torch
      - uses: actions/cache@v4
        with:
          path: .cache/downloads
          key: downloads-${{ hashFiles('datasets/*.yaml') }}
      - run: make lint
      - run: make test
      - run: .venv/bin/wacbench check --download
      - run: make test-wheel

  full-gate:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        dataset: [digits, hhar, mnist]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make cpu-torch install
      - run: .venv/bin/wacbench check --full --download --datasets ${{ matrix.dataset }}
