# Thin wrappers over CMakePresets.json. Each installs the packages that it lacks, unless PACKAGES=OFF.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

FUZZ_SECONDS ?= 1200
PREFIX ?= $(HOME)/foothill
# Not from the environment, where the name often holds a path.
CUDA = OFF
export FOOTHILL_CUDA = $(CUDA)
export PACKAGES ?= ON

.PHONY: help demo install package test test-asan test-tsan test-arm test-clients test-cuda
.PHONY: gpu-bundle test-gpu bench-gpu operator-files fuzz lint format clean

help:
	@echo 'make demo            build Foothill and run an example of each operator'
	@echo 'make demo-torch      build the wheel, install it with torch-npu, and train a small model'
	@echo 'make wheel           build a self-contained wheel, into dist'
	@echo 'make install         install into PREFIX, by default ~/foothill; CUDA=ON adds that back end'
	@echo 'make package         build a .deb and a tarball'
	@echo 'make test            build and run all tests'
	@echo 'make test-asan       the tests under ASan and UBSan'
	@echo 'make test-tsan       the API tests under TSan'
	@echo 'make test-arm        the operator tests for aarch64, under qemu-user'
	@echo 'make test-oracle     check every operator against PyTorch; test-oracle-asan does so under ASan'
	@echo 'make test-torch      run PyTorch programs on the wheel, through torch-npu, and on the CPU'
	@echo 'make test-opinfo     run the samples of PyTorch'\''s own tests there too; SHARE=0.2 runs a part'
	@echo 'make test-clients    run llama.cpp, from PyPI, on Foothill and on its own CPU back end'
	@echo 'make test-cuda       compile the CUDA back end, and test its code on the host; needs nvcc'
	@echo 'make test-gpu        the conformance suite and the examples, on a GPU'
	@echo 'make bench-gpu       time the CUDA back end beside PyTorch, on a GPU'
	@echo 'make gpu-bundle      pack those two, ready built, into build-gpu-bundle'
	@echo 'make operator-files  write the headers and the support table from the operators'
	@echo 'make fuzz            fuzz sequences of calls, for FUZZ_SECONDS'
	@echo 'make bench           time Foothill beside its peers'
	@echo 'make bench-torch     only time PyTorch'\''s operators and whole steps, on npu and on its CPU'
	@echo 'make bench-all-reduce  only time all-reduce, beside PyTorch'\''s gloo'
	@echo 'make bench-formulas  time fused formulas beside PyTorch, and small calls'
	@echo 'make accuracy        run the full accuracy sweeps'
	@echo 'make lint            check the format, and run clang-tidy'
	@echo 'make format          format all C and C++'
	@echo 'make clean           remove the build folders of the presets'

# $(call build,<preset>,<package group>[,<target>])
define build
@scripts/install-packages $2
@cmake --preset $1 --log-level=WARNING >/dev/null
@cmake --build --preset $1 --parallel $(JOBS) $(if $3,--target $3)
endef

demo:
	$(call build,release,build,foothill_demo)
	@build-release/examples/foothill_demo

install: export FOOTHILL_PREFIX = $(PREFIX)
install:
	$(call build,release,build)
	@prefix=$$FOOTHILL_PREFIX; case $$prefix in '~/'*) prefix=$$HOME/$${prefix#??};; esac; \
	  cmake --install build-release --prefix "$$prefix" >/dev/null && \
	  echo "Installed. To use it: source \"$$prefix/set_env.sh\""

package:
	$(call build,release,package)
	@cd build-release && cpack

test:
	$(call build,test,test)
	@ctest --preset test --parallel $(JOBS)

test-asan test-tsan: test-%:
	$(call build,$*,test)
	@ctest --preset $* --parallel $(JOBS)

test-cuda:
	$(call build,cuda,test)
	@ctest --preset cuda --parallel $(JOBS)

gpu-bundle:
	$(call build,gpu,test,foothill_gpu_programs)
	@scripts/make-gpu-bundle build-gpu build-gpu-bundle

test-gpu: gpu-bundle
	@build-gpu-bundle/run-tests

bench-gpu: gpu-bundle
	@build-gpu-bundle/run-bench --filter='$(value FILTER)'

test-arm:
	$(call build,arm,arm)
	@ctest --preset arm --parallel $(JOBS)

# Its CMake finds the toolkit and asks npu-smi for the chip, as on a machine with an NPU.
# The package installs libggml-cann.so apart from the libraries that need it.
CLIENTS := $(CURDIR)/build-clients
test-clients:
	$(call build,release,build python3-venv)
	@cmake --install build-release --prefix '$(CLIENTS)/foothill' >/dev/null
	@test -x '$(CLIENTS)/venv/bin/pip' || python3 -m venv '$(CLIENTS)/venv'
	@CMAKE_ARGS='-DGGML_CANN=ON -DLLAVA_BUILD=OFF' CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) \
	  '$(CLIENTS)/foothill/bin/foothill' run '$(CLIENTS)/venv/bin/pip' install --quiet \
	  --disable-pip-version-check --no-cache-dir -r tests/clients/requirements.txt
	@LD_LIBRARY_PATH=$$(echo '$(CLIENTS)'/venv/lib/python*/site-packages/lib) \
	  '$(CLIENTS)/foothill/bin/foothill' run '$(CLIENTS)/venv/bin/pytest' --quiet \
	  -p no:cacheprovider tests/clients

operator-files:
	$(call build,release,build python3,foothill_command)
	@build-release/bin/foothill ops --json | python3 scripts/write_operator_files.py .

fuzz:
	$(call build,fuzz,test fuzz)
	@mkdir -p build-fuzz/corpus
	@build-fuzz/tests/walk/foothill_fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -len_control=0 \
	  -timeout=20 -artifact_prefix=build-fuzz/ build-fuzz/corpus

lint: CUDA = $(if $(shell command -v nvcc),ON,OFF)
lint:
	@scripts/install-packages test lint
	@scripts/format --check
	@cmake --preset lint --log-level=WARNING >/dev/null
	@scripts/tidy build-lint/UnifiedSource $(JOBS)

format:
	@scripts/install-packages lint
	@scripts/format

clean:
	rm -rf $(addprefix build-,release test asan tsan arm fuzz lint clients gpu gpu-bundle wheel)

-include bench/Makefile.inc
-include python/Makefile.inc
