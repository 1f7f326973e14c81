PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo quick test
install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q pipeline  # as pip does for any install that is not editable
	touch $@

demo: install
	$(BIN)/ontomill run examples/news/pages --project examples/news --kb demo-kb
	@echo; echo "Who did what"; $(BIN)/ontomill events --kb demo-kb
	@echo; echo "Who said what"; $(BIN)/ontomill statements --kb demo-kb
	@echo; echo "What is new on the watch-list"; $(BIN)/ontomill changes --kb demo-kb --watch examples/news/watch.csv --since 2000-01-01
	@echo; echo "How we know"; $(BIN)/ontomill explain --kb demo-kb "Maria Keller" om:worksFor "Halden Bank"

quick: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow"

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
