PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
EXTRAS = files,embed,sklearn,spacy

.PHONY: demo test lint wheel-check bench study taggers model

# Each stamp file stands for one set of packages in the virtual environment.
$(VENV)/core: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/test $(VENV)/lint: $(VENV)/%: $(VENV)/core
	$(BIN)/python -m pip install --quiet --editable ".[$(EXTRAS)]" --group $*
	@touch $@

$(VENV)/bench: $(VENV)/core
	$(BIN)/python -m pip install --quiet --group bench
	@touch $@

demo: $(VENV)/core
	$(BIN)/keysift compare

test: $(VENV)/test
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

lint: $(VENV)/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(VENV)/core
	$(BIN)/python scripts/check_wheel.py

# The targets below read the benchmark data in $KEYSIFT_DATA; see CONTRIBUTING.md.

bench: $(VENV)/bench
	$(BIN)/python benchmarks/run.py $(PARTS)

study: $(VENV)/core
	$(BIN)/python benchmarks/study.py $(PARTS)

TREEBANKS = $(KEYSIFT_DATA)/treebanks
CREDIT = Trained on Universal Dependencies treebanks, annotated by their contributors:
TRAIN_TAGGER = $(BIN)/python scripts/train_tagger.py

taggers: $(VENV)/core
	$(TRAIN_TAGGER) en $(TREEBANKS)/en_ewt-train.conllu.gz --test $(TREEBANKS)/en_ewt-test.conllu.gz \
		--credit "$(CREDIT) English EWT (CC BY-SA 4.0)" -o src/keysift/data/taggers/en.tagger
	$(TRAIN_TAGGER) pt $(TREEBANKS)/pt_bosque-train.conllu.gz --test $(TREEBANKS)/pt_bosque-test.conllu.gz \
		--credit "$(CREDIT) Portuguese Bosque (CC BY-SA 4.0)" -o src/keysift/data/taggers/pt.tagger
	for code in fr es de; do \
		$(TRAIN_TAGGER) $$code $(TREEBANKS)/$${code}_gsd-dev.conllu.gz $(TREEBANKS)/$${code}_pud-test.conllu.gz \
			--test $(TREEBANKS)/$${code}_gsd-test.conllu.gz --steps 5000 -o src/keysift/data/taggers/$$code.tagger \
			--credit "$(CREDIT) GSD (CC BY-SA 4.0) and PUD (CC BY-SA 3.0)" || exit 1; \
	done

model: $(VENV)/core
	$(BIN)/python scripts/train_default_model.py
