# Every target does its own set-up. Only `lint-web` needs more than Python, git and make.
PYTHON ?= python3
LOCAL_UV := .tools/bin/uv
UV := $(if $(shell command -v uv),uv,$(LOCAL_UV))
SETUP := $(filter $(LOCAL_UV),$(UV))
RUN := $(UV) run --locked
# Material's notice about MkDocs 2 would bury a page's faults. The README states the limit.
export NO_MKDOCS_2_WARNING := 1
# Many container images set this. Each of the processes that builds and tests start would then
# compile its libraries anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help serve check build test test-webkit test-firefox bench lint lint-python lint-web changed-values

help:
	@echo "make serve   show the site while you edit it"
	@echo "make check   list the faults of every page (ARGS=... names the pages)"
	@echo "make build   write the site to site/"
	@echo "make test    run every test (ARGS=... goes to pytest)"
	@echo "make test-webkit      follow the main paths in WebKitGTK, which has Safari's engine"
	@echo "make test-firefox     follow the main paths in the installed Firefox"
	@echo "make bench   measure speed and memory (ARGS=... names the benchmarks)"
	@echo "make lint    check style, types and imports (the JavaScript only if Node is installed)"
	@echo "make changed-values   list the values that differ from main (or BASE=...)"

serve: $(SETUP)
	$(RUN) python -P bayesnotes/publish/preview/serve.py $(ARGS)

check: $(SETUP)
	$(RUN) bayesnotes check $(ARGS)

build: $(SETUP)
	$(RUN) mkdocs build --strict $(ARGS)

# A file stays with one worker, because its tests may share a page or a running Pyodide.
test: $(SETUP)
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

test-webkit: $(SETUP)
	xvfb-run -a $(RUN) --group engines pytest tests/engines -k webkit $(ARGS)

test-firefox: $(SETUP)
	$(RUN) --group engines pytest tests/engines -k firefox $(ARGS)

bench: $(SETUP)
	$(RUN) python -m tests.benchmarks $(ARGS)

lint: lint-python $(if $(shell command -v npm),lint-web)
	@command -v npm >/dev/null || echo "The JavaScript was NOT checked: that needs Node and npm."

lint-python: $(SETUP)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports --no-logo

lint-web:
	cd bayesnotes/web && npm ci && npm run lint

BASE ?= main
changed-values: $(SETUP)
	@before=$$(mktemp -d) && trap 'rm -rf "$$before"' EXIT && \
		git archive '$(BASE)' | tar -x -C "$$before" && \
		$(RUN) python -m bayesnotes.publish.changed_values "$$before" .

# Debian and Ubuntu ship pip and venv apart from Python, so either one will do.
$(LOCAL_UV):
	$(PYTHON) -m pip install --quiet --upgrade --target .tools 'uv>=0.13,<0.14' || \
		{ $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet 'uv>=0.13,<0.14'; }
