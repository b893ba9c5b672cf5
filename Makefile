# Each target sets up a virtual environment of its own, and needs only Python 3.11 or later.
# PYTHON=... picks the interpreter, and ARGS=... goes to the command that the target runs.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
CANDIDATES := python3 python python3.14 python3.13 python3.12 python3.11
ifndef PYTHON
PYTHON := $(shell for python in $(CANDIDATES); do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
endif

# With no bytecode, every process that a target starts would compile its libraries anew.
unexport PYTHONDONTWRITEBYTECODE
unexport PYTHONPATH

# A finished step of a set-up leaves a file that is named for a checksum of all that went into it.
checksum = $(firstword $(shell { $(1); } 2>/dev/null | cksum))
PINS := $(call checksum,pwd; $(PYTHON) -VV; cat pyproject.toml constraints.txt)
SOURCES := $(call checksum,echo "$(CONJURY_COMPILE) $$CC"; command -v cc; \
	find MANIFEST.in build_support src/conjury -name __pycache__ -prune -o -type f -exec cksum {} + | sort)

.PHONY: help play test test-install test-lowest lint lint-python lint-js bench bench-load bench-openspiel transcripts public clean

help:
	@echo "make play             open the table in a browser (ARGS='--port 9000')"
	@echo "make test             run the tests on the plain and on the compiled engine"
	@echo "make test-install     install from a source archive and a git URL, and try each"
	@echo "make test-lowest      test with the lowest versions that pyproject.toml allows"
	@echo "make lint             check style, types and layers (its JavaScript half needs Node)"
	@echo "make bench            measure the engine beside the release, OpenSpiel and RLCard"
	@echo "make bench-load       measure the server under load"
	@echo "make bench-openspiel  play the hard bot against OpenSpiel's ISMCTS bot"
	@echo "make transcripts      write the committed games again after a change of rules"
	@echo "make public           pin the public API again after adding to it"
	@echo "make clean            remove the environments that these targets made"

play: .venv/current-$(SOURCES)
	@exec .venv/bin/python -m conjury serve --open \
		--compile-with '.venv/bin/python -m scripts.compile_engine' $(ARGS)

test: install-test
	@exec .venv-test/bin/python -m scripts.run_tests $(ARGS)

test-install: install-test
	@exec .venv-test/bin/python -m scripts.check_install $(ARGS)

# The tests that depend on a library, on the plain engine. Old versions have wheels for Python 3.11.
LOWEST_TESTS := -m 'not browser' -k 'not planted and not all_alike' \
	tests/cardfiles tests/cli tests/lab tests/rl tests/server

test-lowest: .venv-lowest/made-$(PINS)
	@echo "==> Installing the lowest versions in .venv-lowest"
	@.venv-lowest/bin/python -m scripts.lowest_versions > .venv-lowest/lowest.txt
	@.venv-lowest/bin/python -m pip --disable-pip-version-check install --quiet --no-compile \
		--constraint .venv-lowest/lowest.txt --editable '.[test,lab,rl,train]'
	@exec .venv-lowest/bin/python -m pytest -q -n auto --maxprocesses 4 $(or $(ARGS),$(LOWEST_TESTS))

lint: lint-python lint-js

lint-python: .venv-lint/libraries
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy
	.venv-lint/bin/lint-imports --no-cache

lint-js: node_modules/.installed
	node_modules/.bin/eslint --max-warnings 0 src/conjury
	node_modules/.bin/tsc --project jsconfig.json

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

bench: install-bench
	@exec .venv-bench/bin/python -m benchmarks.speed $(ARGS)

bench-openspiel: install-bench
	@exec .venv-bench/bin/python -m benchmarks.against_openspiel $(ARGS)

bench-load: install-bench
	@exec .venv-bench/bin/python -m benchmarks.load $(ARGS)

transcripts: .venv-plain/libraries
	@.venv-plain/bin/python -m tests.games.transcripts $(ARGS)

public: .venv-lint/libraries
	@.venv-lint/bin/python -m tests.public.surface

clean:
	rm -rf .venv .venv-* node_modules

# Setting up. In these rules, % is an environment's folder.

EXTRAS.venv := [balance,print]
# Playwright has no wheels for some machines, which can still play.
FEWER_EXTRAS.venv := [balance]
EXTRAS.venv-test := [test,lab,rl,train]
EXTRAS.venv-lint := [lint,lab,print,rl]
EXTRAS.venv-bench := [bench,test,lab,rl]
QUICK.venv-test := 1
VENVS := .venv .venv-test .venv-lint .venv-bench .venv-plain .venv-lowest
PIP = $*/bin/python -m pip --disable-pip-version-check
LINK = $(PIP) install --quiet --no-compile --constraint constraints.txt --editable

$(VENVS:=/made-$(PINS)): %/made-$(PINS):
	@$(or $(PYTHON),$(error Conjury needs Python 3.11 or later, and none is on PATH)) \
		-m scripts.environment $*
	@touch $@

# Conjury itself is only linked to src/, and so runs on the plain engine.
$(VENVS:=/libraries): %/libraries: %/made-$(PINS)
	@echo "==> Installing the libraries in $*"
	@$(LINK) '.$(EXTRAS$*)' $(if $(FEWER_EXTRAS$*),|| $(LINK) '.$(FEWER_EXTRAS$*)')
	@touch $@

# Throws away a compiled copy that was made from other sources.
$(VENVS:=/current-$(SOURCES)): %/current-$(SOURCES): %/libraries
	@rm -f $*/current-*
	@$*/bin/python -m scripts.compile_engine --discard
	@touch $@

$(VENVS:=/built-$(SOURCES)): %/built-$(SOURCES): %/made-$(PINS)
	@echo "==> Building Conjury. Compiling its engine takes a few minutes, and is then cached"
	@rm -rf $*/built-* $*/wheels
	@CONJURY_QUICK_BUILD=$(QUICK$*) $(PIP) wheel --quiet --no-deps --wheel-dir $*/wheels .
	@touch $@

$(VENVS:=/installed): %/installed: %/libraries %/built-$(SOURCES)
	@$(PIP) install --quiet --no-deps --force-reinstall $*/wheels/*.whl
	@touch $@

# Two jobs, so that the wheel is built while the libraries download.
install-%:
	@$(MAKE) --silent --jobs 2 .venv-$*/installed
