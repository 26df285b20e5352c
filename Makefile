# PYTHON picks the interpreter for the virtual environment: make test PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv-oldest
# A quick part of the tests, which between them use every dependency.
QUICK := tests/cli/test_doctor.py tests/util/test_code_cache.py tests/test_stored_formats.py tests/api/test_environment.py \
	tests/api/test_magics.py tests/play/test_saving.py tests/experiments/test_studies.py tests/views/test_controller.py \
	tests/views/test_displaying.py tests/views/test_plots.py tests/api/test_gym_environments.py

.PHONY: lab test test-oldest test-notebooks test-sb3 lint bench

lab: .venv/installed-lab
	$(BIN)/jupyter lab --ServerApp.root_dir=. $(ARGS) notebooks/01_tour.ipynb

test: .venv/installed-test
	$(BIN)/pytest -n 2 --dist loadfile -m "not notebooks and not sb3" $(ARGS)

test-oldest: $(OLDEST)/installed
	$(OLDEST)/bin/pytest $(QUICK) $(ARGS)

test-notebooks: .venv/installed-test
	$(BIN)/pytest -m notebooks $(ARGS)

test-sb3: .venv/installed-test .venv/installed-sb3
	$(BIN)/pytest tests/api/test_sb3.py $(ARGS)

lint: .venv/installed-lint node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	luacheck --quiet ai_scripts benchmarks powargrid_lab solutions
	node_modules/.bin/tsc --noEmit
	node_modules/.bin/biome check --error-on-warnings

bench: .venv/installed-bench
	$(BIN)/pip install --quiet --no-deps kaggle-environments
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/installed-lab: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --editable .
	touch $@

$(OLDEST)/installed: pyproject.toml tests/oldest.txt | .venv/installed-oldest
	rm -rf $(OLDEST)
	$(BIN)/uv venv --quiet --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --constraint tests/oldest.txt \
		--editable . --requirement pyproject.toml --extra test
	touch $@

.venv/installed-sb3: pyproject.toml tests/torch.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint tests/torch.txt --editable ".[sb3]"
	touch $@

node_modules/installed: package.json
	npm install --no-audit --no-fund
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
