# make bench [QUICK=1] [FILTER=<regular expression>] [SIMD=<target>]
# make accuracy [SIMD='<target>...']
# make lint-python
#
# BENCH_VENV and LINT_VENV may name virtual environments that already have the requirements.

BENCH_DIR := build-bench
BENCH_VENV ?= $(BENCH_DIR)/venv
LINT_VENV ?= $(BENCH_DIR)/lint-venv
BENCH_PATHS := --modules $(BENCH_DIR)/cmake/bench --out $(BENCH_DIR)/results

.PHONY: bench accuracy lint-python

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

bench:
	$(call build-bench,build,OFF,bench_modules)
	@$(BENCH_VENV)/bin/python -m bench $(BENCH_PATHS) --filter='$(value FILTER)' \
	  $(if $(filter-out 0,$(QUICK)),--quick) $(if $(SIMD),--simd $(SIMD))

accuracy:
	$(call build-bench,test,ON,bench_modules foothill_accuracy)
	@$(BENCH_VENV)/bin/python -m bench.accuracy $(BENCH_PATHS) $(if $(SIMD),--simd $(SIMD)) \
	  --sweep $(BENCH_DIR)/cmake/tests/accuracy/foothill_accuracy

lint-python:
	$(call install-venv,$(LINT_VENV),bench/requirements-lint.txt)
	@$(LINT_VENV)/bin/ruff check
	@$(LINT_VENV)/bin/ruff format --check
	@$(LINT_VENV)/bin/mypy
