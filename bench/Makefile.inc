# make bench [QUICK=1] [FILTER=<regular expression>] [SIMD=<target>]
# make bench-core, make bench-family, make bench-torch, make bench-all-reduce, make bench-checker:
#   its parts, with the same options
# make bench-formulas
# make test-oracle [FILTER=<pytest -k expression>], make test-oracle-asan
# make accuracy [SIMD='<target>...']
# make lint-python
#
# BENCH_VENV, ORACLE_VENV and LINT_VENV may name virtual environments that already have the requirements.

BENCH_DIR := build-bench
BENCH_VENV ?= $(BENCH_DIR)/venv
ORACLE_VENV ?= $(BENCH_DIR)/oracle-venv
LINT_VENV ?= $(BENCH_DIR)/lint-venv
BENCH_PATHS := --modules $(BENCH_DIR)/cmake/bench --out $(BENCH_DIR)/results

.PHONY: bench bench-core bench-family bench-torch bench-checker bench-formulas accuracy lint-python
.PHONY: bench-all-reduce test-oracle test-oracle-asan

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

# torch-npu needs an older PyTorch than the other parts run, so it shares the oracle's.
define install-for-bench-torch
$(call install-venv,$(ORACLE_VENV),bench/pytorch/requirements-bench-torch.txt)
@$(ORACLE_VENV)/bin/python $(INSTALL_WHEEL) dist/foothill-*.whl
endef

WHEEL_PYTHON = env -u ASCEND_HOME_PATH -u ASCEND_TOOLKIT_HOME $(ORACLE_VENV)/bin/python
BENCH_TORCH = $(WHEEL_PYTHON) -m bench.pytorch --out $(BENCH_DIR)/results $(BENCH_OPTIONS)
BENCH_ALL_REDUCE = $(WHEEL_PYTHON) -m bench.all_reduce --out $(BENCH_DIR)/results $(BENCH_OPTIONS)

# Status 3 means that the filter matches no case of that part. One part must have a case.
bench: wheel
	$(call build-bench,build,OFF,bench_modules)
	$(install-for-bench-torch)
	@status=3; part() { "$$@"; case $$? in 0) status=0 ;; 3) ;; *) exit 1 ;; esac; }; \
	  part $(BENCH_CORE); part $(BENCH_FAMILY); part $(BENCH_TORCH); part $(BENCH_ALL_REDUCE); \
	  exit $$status
	@$(if $(value FILTER),,$(BENCH_CHECKER))

bench-core:
	$(call build-bench,build,OFF,bench_modules)
	@$(BENCH_CORE)

bench-family:
	$(call build-bench,build,OFF,foothill)
	@$(BENCH_FAMILY)

bench-torch: wheel
	$(install-for-bench-torch)
	@$(BENCH_TORCH)

bench-all-reduce: wheel
	$(install-for-bench-torch)
	@$(BENCH_ALL_REDUCE)

bench-checker:
	$(call build-bench,build,OFF,bench_checker)
	@$(BENCH_CHECKER)

bench-formulas:
	$(call build-bench,build,OFF,bench_small_calls)
	@$(BENCH_VENV)/bin/python -m bench.formulas $(BENCH_LIBRARY)
	@$(BENCH_DIR)/cmake/bench/bench_small_calls

# After `make test-torch`, importing PyTorch would load torch_npu, and with it a second Foothill.
ORACLE = TORCH_DEVICE_BACKEND_AUTOLOAD=0 $(ORACLE_VENV)/bin/python -m pytest --quiet \
  -p no:cacheprovider -W ignore tests/operators -k '$(value FILTER)'

test-oracle:
	$(call build,test,test,foothill)
	$(call install-venv,$(ORACLE_VENV),tests/operators/requirements.txt)
	@$(ORACLE) --library=build-test/lib64/libfoothill.so

# Python was not built with the sanitizer, so its runtime is loaded first, and C++'s for it to wrap.
test-oracle-asan:
	$(call build,asan,test,foothill)
	$(call install-venv,$(ORACLE_VENV),tests/operators/requirements.txt)
	@LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	  ASAN_OPTIONS=detect_leaks=0 $(ORACLE) --capture=sys --family=structured \
	  --library=build-asan/lib64/libfoothill.so

accuracy:
	$(call build-bench,test,ON,bench_modules foothill_accuracy)
	@$(BENCH_VENV)/bin/python -m bench.accuracy $(BENCH_PATHS) $(if $(SIMD),--simd $(SIMD)) \
	  --sweep $(BENCH_DIR)/cmake/tests/accuracy/foothill_accuracy

lint-python:
	$(call install-venv,$(LINT_VENV),bench/requirements-lint.txt)
	@$(LINT_VENV)/bin/ruff check
	@$(LINT_VENV)/bin/ruff format --check
	@$(LINT_VENV)/bin/mypy
