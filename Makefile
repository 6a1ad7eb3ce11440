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

RUN := "$(BIN)/sidlab" run
# The published tables used speechocean762 at 8 kHz, and the download is at 16.
OCEAN = $(RUN) corpus=speechocean762 audio.corpus_rate=8000 output=results/$@
LIBRI = $(RUN) corpus=librispeech output=results/$@
CHANNELS := experiment=channels noise=ambient report.baseline=CAMPP
COMPARED := FULL,SVM,IVECTOR,ROBUST,CAMPP,NEURAL
BACK_END_ABLATION := NEURAL-no-copies,NEURAL-no-wccn,NEURAL-no-centring
SCORER_ABLATION := ROBUST-no-whitening,ROBUST-no-normalisation,ROBUST-no-detail,ROBUST-no-pitch
ABLATION := $(BACK_END_ABLATION),NEURAL-no-vad-or-dither,ROBUST-no-copies,ROBUST-no-channels,$(SCORER_ABLATION)
CHAPTERS := experiment=multiband noise=ambient noise.schedule=grid protocol.panel=0.25 protocol.background_utterances=5
LIBRI_TABLES := channels pauses open_set multiband multiband_within
OCEAN_TABLES := channels pauses open_set mixtures mce mce_cropped robust robust_trimmed bandlimited readings multiband

results: $(LIBRI_TABLES:%=librispeech/%) $(OCEAN_TABLES:%=speechocean762/%) ## the published tables; one is `make librispeech/channels`

librispeech/channels: $(INSTALLED)
	$(LIBRI) protocol=sessions $(CHANNELS) 'systems=[$(COMPARED),$(ABLATION)]' 'report.ablation_of=[NEURAL,ROBUST]'
librispeech/pauses: $(INSTALLED)
	$(LIBRI) protocol=sessions experiment=pauses protocol.test_seconds=null
librispeech/open_set: $(INSTALLED)
	$(LIBRI) protocol=sessions experiment=open_set protocol.strangers=0.25 noise=ambient noise.snr=10
librispeech/multiband: $(INSTALLED)
	$(LIBRI) protocol=sessions $(CHAPTERS) protocol.enroll=3 protocol.enroll_seconds=null protocol.test_seconds=null
librispeech/multiband_within: $(INSTALLED)
	$(LIBRI) protocol=within_session $(CHAPTERS)
speechocean762/channels: $(INSTALLED)
	$(OCEAN) $(CHANNELS) 'systems=[$(COMPARED),$(BACK_END_ABLATION)]' report.ablation_of=NEURAL
speechocean762/open_set: $(INSTALLED)
	$(OCEAN) experiment=open_set noise=ambient noise.snr=10
speechocean762/robust: $(INSTALLED)
	$(OCEAN) experiment=robust noise=ambient 'systems=[FULL,FULL+RFS,FRS+RSS,FRS+JOINT,ROBUST,CAMPP,NEURAL,ROBUST-no-copies,$(SCORER_ABLATION)]'
speechocean762/robust_trimmed: $(INSTALLED)
	$(OCEAN) experiment=robust noise=ambient noise.trim=true 'systems=[FULL,FULL+RFS,FRS+RSS,ROBUST]'
speechocean762/readings: $(INSTALLED)
	$(OCEAN) experiment=readings noise=ambient
speechocean762/multiband: $(INSTALLED)
	$(OCEAN) experiment=multiband noise=ambient noise.schedule=grid
speechocean762/%: $(INSTALLED)
	$(OCEAN) experiment=$*

bench: .venv-bench/.installed ## sidlab beside its peers, then whole commands
	.venv-bench/bin/python -m benchmarks.peers
	.venv-bench/bin/python -m benchmarks.end_to_end
	.venv-bench/bin/python -m benchmarks.timeline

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
