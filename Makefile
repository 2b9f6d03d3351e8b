PYTHON ?= python3
VENV ?= .venv
BENCH_VENV ?= .venv-bench
LOWEST_VENV ?= .venv-lowest
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: install cpu-torch quick test test-wheel site test-site test-lowest lint check bench gpu gpu-kit

install: $(VENV)/.installed

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	touch $@ $(VENV)/.installed

$(BENCH_VENV)/.installed: pyproject.toml benchmarks/requirements.txt
	$(PYTHON) -m venv $(BENCH_VENV)
	$(BENCH_VENV)/bin/pip install --quiet --requirement benchmarks/requirements.txt --editable .
	touch $@

# Before the first install, it saves the gigabytes of CUDA that pip's default torch has on Linux.
cpu-torch: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --torch-backend cpu torch

quick: install
	$(BIN)/wacbench run quick

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

site: $(VENV)/.installed-dev
	rm -rf site
	$(BIN)/python -m wacbench.site site

test-site: site
	$(BIN)/pytest docs/tests

test-wheel: $(VENV)/.installed-dev
	VENV=$(VENV) scripts/test_wheel.sh

# With the oldest version that pyproject.toml allows of each requirement.
test-lowest:
	$(PYTHON) -m venv $(LOWEST_VENV)
	$(LOWEST_VENV)/bin/pip install --quiet uv pytest pytest-xdist
	$(LOWEST_VENV)/bin/uv pip install --quiet --python $(LOWEST_VENV)/bin/python $(UV_OPTIONS) \
		--resolution lowest-direct --only-binary :all: --no-binary wacbench,connection-pool \
		--editable '.[h5ad,baselines,features]'
	$(LOWEST_VENV)/bin/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check: $(VENV)/.installed-dev
	$(BIN)/wacbench check

bench: $(BENCH_VENV)/.installed
	$(BENCH_VENV)/bin/pytest benchmarks $(BENCH_OPTIONS)

# For a bare machine, with torch and scikit-learn. It reads the kit that gpu-kit made elsewhere.
gpu:
	PYTHONPATH=src $(PYTHON) scripts/gpu.py $(GPU_OPTIONS)

gpu-kit: install
	$(BIN)/python scripts/gpu.py --make-kit $(GPU_OPTIONS)
