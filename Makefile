PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python
# The release that trained the shipped tagger. pip installs it, so that a configured CPU-only source is honoured.
TORCH := torch==2.13.0

DEPLOY_TOOLS := .tools
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
APT_INSTALL := $(AS_ROOT) apt-get update -qq && $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends

.PHONY: demo test test-training lint up chaos check-deploy bench bench-services bench-store bench-growth models servers browser training-tools

demo: $(BIN)/uv
	$(SYNC) --group demo
	rm -rf .demo
	$(BIN)/genonym run "$$($(BIN)/python -m benchmarks.day_file)" --db .demo/genonym.db
	@echo; echo "To browse and review all of it: $(BIN)/genonym serve --db .demo/genonym.db"

test: $(BIN)/uv servers browser
	$(SYNC) --group test
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-training: training-tools
	$(SYNC) --group test
	$(BIN)/pytest tests/training

lint: training-tools
	$(SYNC) --group lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

up: $(BIN)/uv servers
	$(SYNC)
	$(BIN)/genonym up

chaos: $(BIN)/uv servers
	$(SYNC) --group test
	CHAOS=full $(BIN)/pytest -v tests/services/test_chaos.py

check-deploy: $(BIN)/uv servers $(DEPLOY_TOOLS)/bin/kube-apiserver $(DEPLOY_TOOLS)/usr/bin/promtool
	$(SYNC) --group test
	PATH="$(CURDIR)/$(DEPLOY_TOOLS)/bin:$(CURDIR)/$(DEPLOY_TOOLS)/usr/bin:$$PATH" $(BIN)/pytest -v -o addopts=--import-mode=importlib tests/deploy

bench-services: $(BIN)/uv servers
	$(SYNC) --group test
	$(BIN)/python -m benchmarks.services

bench: $(BIN)/uv
	$(SYNC) --group bench
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.speed $(INPUTS)

bench-store: $(BIN)/uv
	$(SYNC) --group test
	$(BIN)/python -m benchmarks.store $(INPUTS)

bench-growth: $(BIN)/uv servers
	$(SYNC) --group test
	$(BIN)/python -m benchmarks.growth

# Rebuilds everything that ships in shared/genonym/data; docs/training.md describes the folder that DATA names.
MAIN_CORPORA := nlm_gene gnormplus biored
LINKED_CORPORA := $(MAIN_CORPORA) tmvar3
AUXILIARY_CORPORA := tmvar3 drugprot bionlp aliases bc2gm jnlpba
ALIAS_RICH_CORPORA := $(LINKED_CORPORA) drugprot bionlp
models: training-tools
	$(if $(DATA),,$(error Name the folder of training data: make models DATA=path))
	$(BIN)/python -m genonym.training.starter $(DATA)/genes/starter
	$(BIN)/genonym reference update --home .models --from $(DATA)/genes $(DATA)/formats/gene_files/uniprot_rest_human_500.tsv
	$(BIN)/genonym train tagger --home .models $(MAIN_CORPORA:%=$(DATA)/train/%.pubtator.gz) \
		$(AUXILIARY_CORPORA:%=--auxiliary $(DATA)/train/%.pubtator.gz) --text $(DATA)/pubmed/train.jsonl.xz
	$(BIN)/genonym train linker --home .models $(LINKED_CORPORA:%=$(DATA)/train/%.pubtator.gz) \
		--text $(DATA)/pubmed/train.jsonl.xz
	$(BIN)/genonym train extractors --home .models $(DATA)/pubmed/train.jsonl.xz \
		$(ALIAS_RICH_CORPORA:%=$(DATA)/train/%.pubtator.gz) --samples labels/unlisted_pairs.tsv \
		--corpus $(DATA)/train/aliases.pubtator.gz --pairs $(DATA)/train/aliases.tsv
	cd .models && cp tagger.onnx gate.json genes.npz linker.json extractors.json ../shared/genonym/data/

servers:
	@PATH="$$PATH:$$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | tail -n 1)"; \
	{ command -v redis-server && command -v initdb; } >/dev/null \
		|| { command -v apt-get && $(APT_INSTALL) redis-server postgresql; } >/dev/null \
		|| { echo "Install Redis and PostgreSQL, so that redis-server, initdb and postgres are on the PATH."; exit 1; }

browser:
	@{ command -v chromium || command -v google-chrome; } >/dev/null \
		|| { command -v apt-get && $(APT_INSTALL) chromium; } >/dev/null \
		|| { echo "Install Chromium, so that chromium or google-chrome is on the PATH."; exit 1; }

$(DEPLOY_TOOLS)/bin/kube-apiserver:
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Kubernetes from conda-forge."; exit 1; }
	micromamba create -q -y -p $(CURDIR)/$(DEPLOY_TOOLS) -c conda-forge \
		kubernetes-server kubernetes-client etcd docker-compose openssl

# Unpacked and not installed, since installing would also start a Prometheus service.
$(DEPLOY_TOOLS)/usr/bin/promtool: | $(DEPLOY_TOOLS)/bin/kube-apiserver
	$(AS_ROOT) apt-get update -qq
	cd $(DEPLOY_TOOLS) && apt-get download -qq prometheus && dpkg -x prometheus_*.deb . && rm prometheus_*.deb

training-tools: $(BIN)/uv
	$(SYNC) --group training
	$(BIN)/python -m pip install --quiet $(TORCH)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv==0.14.0
