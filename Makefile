PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# The manual's pages are copied in at install time, for /rules.
SOURCES := pyproject.toml constraints.txt docs/rules.md docs/orders.md docs/fog.md docs/playing.md docs/leagues.md

.PHONY: demo run test lint bench pins

demo: .venv/demo.installed
	$(BIN)/halfturn demo $(ARGS)

run: .venv/run.installed
	$(BIN)/halfturn run

test: .venv/dev.installed
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/demo.installed
	$(BIN)/python -m benchmarks $(ARGS)

pins:
	rm -rf .venv && $(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet -e ".[dev]"
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.installed: $(SOURCES) | $(BIN)/python
	$(INSTALL) -e ".[postgres]"
	touch $@

.venv/demo.installed .venv/dev.installed: .venv/%.installed: $(SOURCES) | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	touch $@
