PYTHON ?= python3
BIN := .venv/bin
AXE := build/node_modules/axe-core/axe.min.js

# Containers often set this. Each process that a test starts would then compile its libraries anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-full lint bench reports stored smoke site

run: .venv/with-test  ## Sets up, and checks Delkonge for three players
	@$(BIN)/verify delkonge --players 3

test: .venv/with-test
	$(BIN)/pytest -q -n auto --dist worksteal

test-slow: .venv/with-dev $(AXE)  ## Full-size figures, SPIN and cvc5, Chromium and hunspell
	$(BIN)/pytest -q -n auto --dist worksteal -m 'slow and not full'

test-full: .venv/with-dev $(AXE)  ## The whole-product sweeps that CI leaves out
	$(BIN)/pytest -q -n auto --dist worksteal -m full

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-dev  ## Needs spin and gcc. One case: make bench CASES=delkonge-solve
	$(BIN)/python -m benchmarks $(CASES)

reports: .venv/with-test
	$(BIN)/python -m reports.make

site: .venv/with-test  ## The site with the studio in the browser, in build/site. Needs npm
	$(BIN)/explain site --studio -o build/site

stored: .venv/with-test  ## Recomputes the stored results whose sources have changed
	$(BIN)/python -m tests.stored_digests

smoke: .venv/with-dev  ## Installs the wheel outside the checkout, and runs it there
	bash .ci/smoke

$(AXE):
	npm install --prefix build --no-save --no-package-lock --no-audit --no-fund --ignore-scripts axe-core@4.14.1

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Regelvakt needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable '.[$*]'
	@touch $@ .venv/with-test

.PRECIOUS: .venv/with-%
