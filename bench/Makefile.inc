# make bench [QUICK=1] [FILTER=<regular expression>] [SIMD=<target>]
# make bench-core, make bench-family, make bench-checker: its parts, with the same options
# make test-oracle
# make accuracy [SIMD='<target>...']
# make lint-python
#
# BENCH_VENV and LINT_VENV may name virtual environments that already have the requirements.

BENCH_DIR := build-bench
BENCH_VENV ?= $(BENCH_DIR)/venv
LINT_VENV ?= $(BENCH_DIR)/lint-venv
BENCH_PATHS := --modules $(BENCH_DIR)/cmake/bench --out $(BENCH_DIR)/results

.PHONY: bench bench-core bench-family bench-checker test-oracle accuracy lint-python

# $(call install-venv,<folder>,<requirements>): the copy of the requirements marks it as done.
define install-venv
@test -x $1/bin/pip || { scripts/install-packages python3-venv && python3 -m venv $1; }
@cmp -s $2 $1/$(notdir $2) || { echo 'Installing $2 into $1' && \
  $1/bin/pip install --quiet --disable-pip-version-check -r $2 && cp $2 $1; }
endef

# $(call build-bench,<package group>,<BUILD_TESTING>,<targets>)
define build-bench
@scripts/install-packages $1 libdnnl-dev
$(call install-venv,$(BENCH_VENV),bench/requirements.txt)
@cmake -S . -B $(BENCH_DIR)/cmake -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
  -DFOOTHILL_BENCH=ON -DBUILD_TESTING=$2 -DFOOTHILL_TORCH_DIR="$$($(BENCH_VENV)/bin/python -c \
  'import sysconfig; print(sysconfig.get_path("platlib"))')/torch" >/dev/null
@cmake --build $(BENCH_DIR)/cmake --parallel $(JOBS) --target $3
endef

BENCH_LIBRARY := $(BENCH_DIR)/cmake/lib64/libfoothill.so
BENCH_OPTIONS = --filter='$(value FILTER)' $(if $(filter-out 0,$(QUICK)),--quick) \
  $(if $(SIMD),--simd $(SIMD))
BENCH_CORE = $(BENCH_VENV)/bin/python -m bench $(BENCH_PATHS) $(BENCH_OPTIONS)
BENCH_FAMILY = $(BENCH_VENV)/bin/python -m bench.family --library $(BENCH_LIBRARY) \
  --out $(BENCH_DIR)/results $(BENCH_OPTIONS)
BENCH_CHECKER = $(if $(SIMD),FOOTHILL_SIMD=$(SIMD)) $(BENCH_DIR)/cmake/bench/bench_checker \
  $(if $(filter-out 0,$(QUICK)),--quick)

# Status 3 means that the filter matches no case of that part.
bench:
	$(call build-bench,build,OFF,bench_modules)
	@$(BENCH_CORE); core=$$?; [ $$core = 0 ] || [ $$core = 3 ] || exit $$core; \
	  $(BENCH_FAMILY) || [ $$core$$? = 03 ]
	@$(if $(value FILTER),,$(BENCH_CHECKER))

bench-core:
	$(call build-bench,build,OFF,bench_modules)
	@$(BENCH_CORE)

bench-family:
	$(call build-bench,build,OFF,foothill)
	@$(BENCH_FAMILY)

bench-checker:
	$(call build-bench,build,OFF,bench_checker)
	@$(BENCH_CHECKER)

test-oracle:
	$(call build-bench,build,OFF,foothill)
	@FOOTHILL_LOG=off PYTHONPATH=. $(BENCH_VENV)/bin/python tests/oracle/against_pytorch.py $(BENCH_LIBRARY)
	@FOOTHILL_LOG=off PYTHONPATH=. $(BENCH_VENV)/bin/python tests/oracle/structured_against_pytorch.py \
	  $(BENCH_LIBRARY)

accuracy:
	$(call build-bench,test,ON,bench_modules foothill_accuracy)
	@$(BENCH_VENV)/bin/python -m bench.accuracy $(BENCH_PATHS) $(if $(SIMD),--simd $(SIMD)) \
	  --sweep $(BENCH_DIR)/cmake/tests/accuracy/foothill_accuracy

lint-python:
	$(call install-venv,$(LINT_VENV),bench/requirements-lint.txt)
	@$(LINT_VENV)/bin/ruff check
	@$(LINT_VENV)/bin/ruff format --check
	@$(LINT_VENV)/bin/mypy
