PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo quick test
install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

demo: install
	$(BIN)/ontomill run examples/news/pages --project examples/news --kb demo-kb
	@for query in examples/news/queries/*.rq; do echo; head -n 1 $$query; $(BIN)/ontomill query --kb demo-kb $$query || exit 1; done
	@echo; $(BIN)/ontomill explain --kb demo-kb "Maria Keller" om:worksFor "Halden Bank"

quick: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow"

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
