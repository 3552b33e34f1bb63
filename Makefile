# Each target sets up what it needs: Python 3.11 or later and a C compiler are enough.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(PATH):$(abspath $(BIN))
unexport PYTHONDONTWRITEBYTECODE  # the tests start thousands of commands
# More than there are cores, since many tests wait for servers.
JOBS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count() + 2, 12))')
ACTIONLINT := .venv/actionlint/bin/actionlint
KERNELS := $(shell find src -name '*.pyx' -o -name '*.pxd')
KERNEL_TESTS := $(addprefix tests/,language segment readers tagged pipeline steps quality query fetch/test_heads.py store/test_fingerprints.py store/test_hash_map.py test_addresses.py test_kernels.py test_scripts.py)

.PHONY: demo test test-checked test-oldest test-newest test-wine lint

demo: .venv/installed
	$(BIN)/rpavouk demo

test: .venv/installed-taggers .venv/axe
	$(BIN)/pytest -q -n $(JOBS) --dist worksteal

# Cython checks typed views and lists, the C compiler arrays of a fixed size, and Python's allocator the ends of its blocks.
# A `noexcept` function cannot raise, so a failed check in one shows only as pytest's warning.
test-checked: .venv/installed-dev
	rm -rf build/checked/lib
	RPAVOUK_CHECKED=1 CFLAGS='-fwrapv -fsanitize=bounds -fsanitize-undefined-trap-on-error' \
		$(BIN)/python setup.py -q build --build-base build/checked --build-lib build/checked/lib
	RPAVOUK_CHECKED=1 PYTHONPATH=$(abspath build/checked/lib) PYTHONMALLOC=debug \
		$(BIN)/pytest -q -n auto -W error::pytest.PytestUnraisableExceptionWarning $(KERNEL_TESTS)

# These two need micromamba. TESTS, if given, goes to pytest.
test-oldest test-newest: test-%: .venv/installed-dev
	tools/try_versions.sh $* $(TESTS)

# Windows Python under Wine. TESTS, if given, takes the place of the demo, the comparison and the list.
test-wine: .venv/installed-dev
ifndef TESTS
	tools/wine.sh -m rpavouk demo -o build/wine/demo-corpus
	$(BIN)/pytest -q tests/compare_with_wine.py
endif
	tools/wine.sh -m pytest -q -p no:cacheprovider --timeout 900 $(or $(TESTS),@tools/wine_tests.txt)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(KERNELS)
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 src/rpavouk/system
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin src/rpavouk/system
	$(BIN)/lint-imports
	if command -v micromamba >/dev/null && [ ! -x $(ACTIONLINT) ]; then \
		micromamba create -y -q --override-channels -c conda-forge -p $(abspath .venv/actionlint) actionlint; \
	fi
	if [ -x $(ACTIONLINT) ]; then $(ACTIONLINT); else echo "No micromamba; install it to check the workflows."; fi

$(BIN)/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q 'pip>=25.1'

.venv/installed: pyproject.toml setup.py $(KERNELS) | $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml setup.py $(KERNELS) | $(BIN)/pip
	$(BIN)/pip install -q -e '.[all]' --group dev
	touch $@ .venv/installed

# The tests of a tagger skip on a Python for which it has no wheel, and that of a real model where micromamba is missing.
.venv/installed-taggers: .venv/installed-dev
	-$(BIN)/pip install -q --only-binary :all: ufal.udpipe
	-$(BIN)/pip install -q --only-binary :all: --no-compile spacy
	if command -v micromamba >/dev/null && [ ! -d .venv/spacy-model/en_core_web_sm ]; then \
		micromamba create -y -q --no-deps --override-channels -c conda-forge -p $(abspath .venv/spacy-model) \
			spacy-model-en_core_web_sm; \
	fi
	touch $@

# Without npm, the workbench's tests skip their check with axe-core.
.venv/axe: | $(BIN)/pip
	if command -v npm >/dev/null; then npm install --silent --no-audit --no-fund --ignore-scripts --prefix $@ axe-core@4; fi
