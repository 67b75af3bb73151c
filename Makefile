PYTHON ?= $(shell for p in python3 python3.11 python3.12 python3.13 python3.14; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
PORT ?= 8000
REFERENCE_DATA := $(or $(WHEL_REFERENCE_DATA),../shared/data)
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraints constraints.txt

# Tests start many processes, and each would otherwise compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test lint format neo4j bench constraints

run: install  ## Build the example and serve it
	$(BIN)/whel serve --example --port $(PORT)

install: .venv/installed  ## Install the whel command into .venv

test: lint  ## Lint, check types and imports, and run every test
	scripts/system_packages.sh
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/python -m scripts.write_references

neo4j: install  ## Run a local Neo4j without Docker; it needs Java 17 and Maven
	$(BIN)/python scripts/local_neo4j.py

bench: .venv/installed-dev  ## Measure at full size against each peer; see docs/operate/performance.md for what it needs
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks.tagging
	$(BIN)/python -m benchmarks.cold_start --reference $(REFERENCE_DATA)
	$(BIN)/python -m benchmarks.serving
	$(BIN)/python -m benchmarks.building
	$(BIN)/python -m benchmarks.dwpc $(REFERENCE_DATA)/validation/hetionet
	$(BIN)/python -m benchmarks.shortlist
	$(BIN)/python -m benchmarks.screening --records 20000
	$(BIN)/python -m benchmarks.cypher --reference $(REFERENCE_DATA)

constraints: $(BIN)/uv  ## Pin every dependency anew
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Whel Graph needs Python 3.11 or later. Install it, or set PYTHON."; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --compile-bytecode --editable ".[plots,documents]"
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable ".[dev,audio,documents,grounding,mcp,plots]"
	touch $@ .venv/installed
