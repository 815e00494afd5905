PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))

# gensim, an oracle of the tests, does not build from PyPI for our Pythons.
GENSIM := $(VENV)/gensim/bin/python
export GENSIM_PYTHON ?= $(if $(CONDA),$(abspath $(GENSIM)))

.PHONY: demo test test-torch lint

demo: $(VENV)/core
	$(BIN)/mwealign demo

test: $(VENV)/dev $(filter $(abspath $(GENSIM)),$(GENSIM_PYTHON))
	$(BIN)/pytest -m "not torch" -n 2 --dist loadfile

test-torch: $(VENV)/neural
	$(BIN)/pytest -m torch

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/core: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/core

$(VENV)/neural: $(VENV)/dev
	$(BIN)/pip install --quiet --editable '.[neural]'
	touch $@

$(abspath $(GENSIM)): | $(BIN)/pip
	$(CONDA) create --quiet --yes --prefix $(abspath $(VENV)/gensim) --override-channels --channel conda-forge 'gensim>=4.4'
