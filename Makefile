PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PROJECT := pyproject.toml setup.cfg constraints.txt

.PHONY: demo test test-all lint benchmark

demo: .venv/.base
	$(BIN)/trustgym run --agent reference --agent reckless --agent reckless+post --agent refuser --inspector rules
	$(BIN)/trustgym report

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --quiet

test-all: test .venv/.heavy
	.ci/install-programs
	$(BIN)/pytest -m heavy --numprocesses 2 --dist loadfile --quiet

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.base .venv-agentdojo/.installed
	$(BIN)/python benchmarks/episode_rate.py --agentdojo-python .venv-agentdojo/bin/python

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("TrustGym needs Python 3.11 or newer: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv

.venv/.base: $(PROJECT) | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: $(PROJECT) | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.base

.venv/.heavy: .venv/.dev
	$(INSTALL) torch==2.13.0
	$(INSTALL) --editable '.[anthropic,council,dense,google,hf,inspect,langgraph,mcp,ollama,postgres,ray,rl,train]' playwright
	@touch $@

.venv-agentdojo/.installed:
	$(PYTHON) -m venv .venv-agentdojo
	.venv-agentdojo/bin/python -m pip install --quiet agentdojo==0.1.35
	@touch $@
