# The Python package. These need Python 3.10 or later, and put their tools in a virtual environment.

PYTHON_FILES := target/python-tests
PYTHON_BIN := $(PYTHON_FILES)/venv/bin
PYTHON_TOOLS := $(PYTHON_FILES)/venv/installed

.PHONY: wheel test-python lint-python bench-python

wheel: $(PYTHON_TOOLS)
	$(PYTHON_BIN)/maturin build --out target/dist

# In the dev profile, which shares the library that `make test` has built.
test-python: $(PYTHON_TOOLS)
	rm -rf $(PYTHON_FILES)/wheels
	$(PYTHON_BIN)/maturin build --profile dev --compression-method stored --out $(PYTHON_FILES)/wheels
	$(PYTHON_BIN)/pip install --quiet --force-reinstall --no-deps $(PYTHON_FILES)/wheels/*.whl
	$(PYTHON_BIN)/pytest --quiet
	cd $(PYTHON_FILES) && venv/bin/stubtest outflank._native

lint-python: $(PYTHON_TOOLS)
	$(PYTHON_BIN)/ruff check --no-cache
	$(PYTHON_BIN)/ruff format --no-cache --check
	$(PYTHON_BIN)/mypy

bench-python: build wheel
	$(PYTHON_BIN)/pip install --quiet --force-reinstall --no-deps target/dist/*.whl
	$(PYTHON_BIN)/python bench/labels.py --command $(OUTFLANK)

$(PYTHON_TOOLS): make/python.mk
	python3 -m venv $(@D)
	$(PYTHON_BIN)/pip install --quiet --disable-pip-version-check \
		'maturin==1.17.*' 'mypy==2.5.*' 'numpy==2.*' 'pytest==9.*' 'ruff==0.14.*'
	touch $@
