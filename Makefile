PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
INSTALLED := .venv/.installed

.PHONY: repro test results bench lock

repro: $(INSTALLED) ## the experiments in params.yaml
	"$(BIN)/dvc" repro

test: $(INSTALLED) ## linter, type checker and tests
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	mkdir -p .typing/sidlab && ln -sfn ../../conf ../../pipeline ../../stages .typing/sidlab/
	"$(BIN)/mypy"
	"$(BIN)/pytest" -n 2 --dist worksteal

$(INSTALLED): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	"$(BIN)/pip" install --quiet --no-deps --requirement requirements.lock
	"$(BIN)/pip" install --quiet --no-deps --editable .
	touch $@

lock: ## pin every dependency again; needs uv
	uv pip compile --universal --python-version 3.11 --all-extras --no-header --no-annotate pyproject.toml -o requirements.lock
