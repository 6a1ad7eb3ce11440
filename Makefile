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

REAL := "$(BIN)/sidlab" run corpus=speechocean762
TO := output=results/speechocean762

results: $(INSTALLED) ## the published tables; needs speechocean762/ and noise/ in SIDLAB_DATA
	$(REAL) experiment=mixtures $(TO)/mixtures
	$(REAL) experiment=mce $(TO)/mce
	$(REAL) experiment=mce_cropped $(TO)/mce_cropped
	$(REAL) experiment=multiband noise=recorded noise.schedule=grid $(TO)/multiband
	$(REAL) experiment=bandlimited $(TO)/bandlimited
	$(REAL) experiment=readings noise=recorded $(TO)/readings
	$(REAL) experiment=robust noise=recorded $(TO)/robust
	$(REAL) experiment=robust noise=recorded noise.trim=true 'systems=[FULL,FULL+RFS,FRS+RSS,ROBUST]' $(TO)/robust_trimmed
	$(REAL) experiment=open_set noise=recorded $(TO)/open_set

bench: .venv-bench/.installed ## sidlab beside its peers, then whole commands
	.venv-bench/bin/python -m benchmarks.peers
	.venv-bench/bin/python -m benchmarks.end_to_end

.venv-bench/.installed: benchmarks/requirements.txt requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet --constraint requirements.lock --requirement $< --editable .
	touch $@

$(INSTALLED): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	"$(BIN)/pip" install --quiet --no-deps --requirement requirements.lock
	"$(BIN)/pip" install --quiet --no-deps --editable .
	touch $@

lock: ## pin every dependency again; needs uv
	uv pip compile --universal --python-version 3.11 --all-extras --no-header --no-annotate pyproject.toml -o requirements.lock
