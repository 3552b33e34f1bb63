# Each target sets up what it needs: Python 3.11 or later and a C compiler are enough.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(PATH):$(abspath $(BIN))
KERNELS := $(shell find src -name '*.pyx' -o -name '*.pxd')

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/rpavouk demo

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(KERNELS)
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q 'pip>=25.1'

.venv/installed: pyproject.toml setup.py $(KERNELS) | $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml setup.py $(KERNELS) | $(BIN)/pip
	$(BIN)/pip install -q -e '.[all]' --group dev
	touch $@ .venv/installed
