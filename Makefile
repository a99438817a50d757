# Each target sets up what it needs in .venv.
PYTHON ?= python3
# More options for the `pytest verify/` of `make test`.
VERIFY ?=
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: verify certify test lint statements mutate faults oldest report benchmarks

verify: .venv/installed
	$(BIN)/pytest verify/

certify: .venv/installed
	$(BIN)/lagreg certify --out build/coq

test: lint
	$(BIN)/pytest tests/ --numprocesses auto
	$(BIN)/pytest verify/ $(VERIFY)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

statements: .venv/installed
	$(BIN)/python verify/test_statements.py

mutate: .venv/installed
	$(BIN)/pytest verify/ --mutate

faults: .venv/installed-dev
	$(BIN)/python tests/faults/plant.py

oldest:
	$(PYTHON) -m venv --clear build/oldest
	sed -n 's/^    "\(.*\)>=\(.*\)",$$/\1==\2/p; s/^cluster = \["\(.*\)>=\(.*\)"]/\1==\2/p' pyproject.toml >build/oldest.txt
	build/oldest/bin/pip install --quiet --requirement build/oldest.txt --editable ".[dev]"
	build/oldest/bin/pytest verify/ tests/

report: .venv/installed
	$(BIN)/lagreg report --out build/report $(if $(wildcard build/coq/Certified.txt),--coq build/coq)

benchmarks: .venv/installed-bench
	for script in benchmarks/[a-z]*.py; do $(BIN)/python $$script || exit 1; done

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(PIP) --editable ".[$*]"
	touch $@
