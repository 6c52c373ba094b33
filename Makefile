PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --python $(BIN)/python
# The release that trained the shipped tagger. pip installs it, so that a configured CPU-only source is honoured.
TORCH := torch==2.13.0

.PHONY: demo test test-training lint bench models training-tools

demo: $(BIN)/uv
	$(SYNC) --group demo
	rm -rf .demo
	$(BIN)/genonym run "$$($(BIN)/python -m benchmarks.day_file)" --db .demo/genonym.db

test: $(BIN)/uv
	$(SYNC) --group test
	$(BIN)/pytest

test-training: training-tools
	$(SYNC) --group test
	$(BIN)/pytest tests/training

lint: training-tools
	$(SYNC) --group lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(BIN)/uv
	$(SYNC) --group bench
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.speed $(INPUTS)

# Rebuilds everything that ships in shared/genonym/data; docs/training.md describes the folder that DATA names.
MAIN_CORPORA := nlm_gene gnormplus biored
AUXILIARY_CORPORA := tmvar3 drugprot bionlp aliases bc2gm jnlpba
models: training-tools
	$(if $(DATA),,$(error Name the folder of training data: make models DATA=path))
	$(BIN)/python -m genonym.training.starter $(DATA)/genes/starter
	$(BIN)/genonym reference update --home .models --from $(DATA)/genes
	$(BIN)/genonym train tagger --home .models $(MAIN_CORPORA:%=$(DATA)/train/%.pubtator.gz) \
		$(AUXILIARY_CORPORA:%=--auxiliary $(DATA)/train/%.pubtator.gz) --text $(DATA)/pubmed/train.jsonl.xz
	$(BIN)/genonym train extractors --home .models $(DATA)/pubmed/train.jsonl.xz \
		--corpus $(DATA)/train/aliases.pubtator.gz --pairs $(DATA)/train/aliases.tsv
	cp .models/tagger.onnx .models/extractors.json shared/genonym/data/

training-tools: $(BIN)/uv
	$(SYNC) --group training
	$(BIN)/python -m pip install --quiet $(TORCH)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv==0.14.0
