PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint bench messages screenshots

run: .venv/run-ready
	$(BIN)/dicekeeper serve $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m bench $(ARGS)

messages: .venv/dev-ready
	@$(BIN)/python -m tools.messages

screenshots: .venv/dev-ready
	$(BIN)/python -m tools.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("dicekeeper needs Python 3.11 or newer / нужен Python 3.11 или новее")'
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[postgres,telegram]'
	@touch $@

.venv/dev-ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/run-ready
