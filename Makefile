# Each target sets up a virtual environment of its own, and needs only Python 3.11 or later.
# PYTHON=... picks the interpreter, and ARGS=... goes to the command that the target runs.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
CANDIDATES := python3 python python3.14 python3.13 python3.12 python3.11
PYTHON ?= $(shell for python in $(CANDIDATES); do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
SET_UP = $(or $(PYTHON),$(error Conjury needs Python 3.11 or later, and none is on PATH)) \
	-m scripts.environment

# With no bytecode, every process that a target starts would compile its libraries anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help play test test-install lint lint-python lint-js bench bench-load bench-openspiel transcripts clean

help:
	@echo "make play             open the table in a browser (ARGS='--port 9000')"
	@echo "make test             run the tests on the plain and on the compiled engine"
	@echo "make test-install     install from a source archive and a git URL, and try each"
	@echo "make lint             check style, types and layers (its JavaScript half needs Node)"
	@echo "make bench            measure the engine beside OpenSpiel and RLCard"
	@echo "make bench-load       measure the server under load"
	@echo "make bench-openspiel  play the hard bot against OpenSpiel's ISMCTS bot"
	@echo "make transcripts      write the committed games again after a change of rules"
	@echo "make clean            remove the environments that these targets made"

play:
	@$(SET_UP) .venv
	@exec .venv/bin/python -m conjury serve --open $(ARGS)

test:
	@$(SET_UP) .venv-test --extra test --extra lab --extra rl
	@exec .venv-test/bin/python -m scripts.run_tests $(ARGS)

test-install:
	@$(SET_UP) .venv-test --extra test --extra lab --extra rl
	@exec .venv-test/bin/python -m scripts.check_install $(ARGS)

lint: lint-python lint-js

lint-python:
	@$(SET_UP) .venv-lint --extra lint --extra lab --extra rl --no-project
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy
	PYTHONPATH=src .venv-lint/bin/lint-imports --no-cache

lint-js: node_modules/.installed
	node_modules/.bin/eslint --max-warnings 0 src/conjury
	node_modules/.bin/tsc --project jsconfig.json

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

bench:
	@$(SET_UP) .venv-bench --extra bench --extra lab --extra rl
	@exec .venv-bench/bin/python -m benchmarks.speed $(ARGS)

bench-openspiel:
	@$(SET_UP) .venv-bench --extra bench --extra lab --extra rl
	@exec .venv-bench/bin/python -m benchmarks.against_openspiel $(ARGS)

bench-load:
	@$(SET_UP) .venv-test --extra test --extra lab --extra rl
	@exec .venv-test/bin/python -m benchmarks.load $(ARGS)

transcripts:
	@CONJURY_COMPILE=0 $(SET_UP) .venv-plain
	@.venv-plain/bin/python -m tests.games.transcripts $(ARGS)

clean:
	rm -rf .venv .venv-test .venv-lint .venv-bench .venv-plain node_modules
