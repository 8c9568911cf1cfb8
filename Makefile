PYTHON ?= python3
PORT ?= 4200
BIN := $(CURDIR)/.venv/bin
PYTEST := .venv/bin/pytest -n 2 --dist loadfile --no-loadscope-reorder
export PATH := $(BIN):$(PATH)
export DVC_NO_ANALYTICS := 1

.PHONY: all install test test-all lint bench serve release figures retrain lock

all: install
	.venv/bin/dvc repro

install: .venv/installed

# Without compiled bytecode, importing Keras takes three times as long.
.venv/installed: pyproject.toml requirements.lock
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet uv==0.14.0
	.venv/bin/uv pip install --system-certs --python .venv --compile-bytecode -r requirements.lock -e .
	touch $@

# PyTorch and what builds on it are the user's own install, so they are not in the lock file. The tests need them.
.venv/torch-installed: .venv/installed
	.venv/bin/pip install --quiet -c requirements.lock torch==2.13.0 lightning==2.6.6 transformers==5.27.1 accelerate==1.16.0
	touch $@

test: .venv/torch-installed
	$(PYTEST) -m "not slow"

test-all: .venv/torch-installed
	$(PYTEST)

lint: install
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache

# A machine that has Keras and no .venv, as one with a GPU may, installs nothing for this.
bench:
	@test -d .venv || $(PYTHON) -c 'import importlib.util as u; exit(not u.find_spec("keras"))' || $(MAKE) install
	PYTHONPATH=src $(PYTHON) -m benchmarks.engine
	PYTHONPATH=src $(PYTHON) -m benchmarks.kill_check

serve: install
	.venv/bin/python -m flows.serve $(PORT)

release: .venv/torch-installed
	@grep -q '^profile: full' params.yaml || { echo "error: set 'profile: full' in params.yaml first"; exit 2; }
	.venv/bin/dvc repro
	.venv/bin/python -m flows.release full
	.venv/bin/dvc commit --force release/dvc.yaml
	$(MAKE) figures

figures: install
	.venv/bin/python -m tasks.figures

retrain: install
	.venv/bin/python -m flows.retrain

lock: install
	.venv/bin/uv pip compile pyproject.toml --extra pipeline --group dev --universal --python-version 3.11 \
		--system-certs --no-header --no-annotate --quiet -o requirements.lock
