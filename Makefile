PYTHON ?= python3
VENV ?= .venv
BENCH_VENV ?= .venv-bench
BIN := $(VENV)/bin

.PHONY: install quick test lint check bench gpu

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(BENCH_VENV)/.installed: pyproject.toml benchmarks/requirements.txt
	$(PYTHON) -m venv $(BENCH_VENV)
	$(BENCH_VENV)/bin/pip install --quiet --requirement benchmarks/requirements.txt --editable .
	touch $@

quick: install
	$(BIN)/wacbench run quick

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 8

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check: install
	$(BIN)/wacbench check

bench: $(BENCH_VENV)/.installed
	$(BENCH_VENV)/bin/pytest benchmarks $(BENCH_OPTIONS)

# For a bare machine: any Python with torch, scikit-learn, pytest and pytest-benchmark will do.
gpu:
	PYTHONPATH=src $(PYTHON) -m pytest -m gpu --noconftest tests/methods/test_gpu.py
	PYTHONPATH=src $(PYTHON) -m pytest -m gpu benchmarks/test_steps.py
