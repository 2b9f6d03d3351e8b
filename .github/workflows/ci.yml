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
    timeout-minutes: 60
    strategy:
      matrix:
        python: ["3.11", "3.12"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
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

  # A pull request's new runs must name a clean commit of its history, and a sample must repeat.
  new-runs:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 350
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - id: reference
        run: git diff --quiet "$BASE" -- results/reference/runs results/reference/trials || echo changed=true >> "$GITHUB_OUTPUT"
        env:
          BASE: origin/${{ github.base_ref }}
      - if: steps.reference.outputs.changed
        uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: steps.reference.outputs.changed
        run: |
          make cpu-torch install
          .venv/bin/pip install --quiet --constraint constraints.txt --editable '.[baselines,features]'
          .venv/bin/wacbench check --full --download --since "$BASE" --hours 2 --markdown "$GITHUB_STEP_SUMMARY"
        env:
          BASE: origin/${{ github.base_ref }}

  lowest-versions:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make test-lowest UV_OPTIONS="--torch-backend cpu"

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
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make cpu-torch install
      - run: .venv/bin/wacbench check --full --download --datasets ${{ matrix.dataset }}
