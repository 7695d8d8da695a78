PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# The manual's pages are copied in at install time, for /rules.
SOURCES := pyproject.toml constraints.txt $(wildcard docs/*.md)

# The Python in .venv, once there is one. A wrong one is refused before pip tries to compile anything for it.
REFUSAL := $(shell $(or $(wildcard $(BIN)/python),$(PYTHON)) -I bot/runtime/python_version.py 2>&1)
ifneq ($(REFUSAL),)
$(error $(REFUSAL). Delete any .venv, and name another, as in: make run PYTHON=python3.14)
endif

.PHONY: demo run test lint bench mutants sample pins

demo: .venv/demo.installed
	$(BIN)/halfturn demo $(ARGS)

# A worker starts several times faster from compiled files, and some hosts tell Python not to save them.
run: .venv/run.installed
	$(BIN)/python -m compileall -q bot rules
	$(BIN)/halfturn run

test: .venv/dev.installed
	$(BIN)/python -m compileall -q bot rules
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench.installed
	$(BIN)/python -m benchmarks $(ARGS)

mutants: .venv/dev.installed
	$(BIN)/python -m compileall -q bot rules tests
	$(BIN)/python -m benchmarks.mutants $(if $(SEED),--seed $(SEED)) $(ARGS)

sample: .venv/run.installed
	mkdir -p build
	$(BIN)/halfturn replay tests/fixtures/released/format-2/records/convoy.json.gz -o build/replay.html --title "The Tallow convoy"
	cp build/replay.html docs

pins:
	rm -rf .venv && $(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet -e ".[dev]"
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.installed: $(SOURCES) | $(BIN)/python
	$(INSTALL) -e ".[postgres]"
	touch $@

.venv/demo.installed .venv/bench.installed .venv/dev.installed: .venv/%.installed: $(SOURCES) | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	touch $@
