# Thin wrappers over CMakePresets.json. Each installs the packages that it lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: help demo test test-asan test-tsan test-arm lint format clean

help:
	@echo 'make demo       build Foothill and run an example of each operator'
	@echo 'make test       build and run all tests'
	@echo 'make test-asan  the tests under ASan and UBSan'
	@echo 'make test-tsan  the API tests under TSan'
	@echo 'make test-arm   the operator tests for aarch64, under qemu-user'
	@echo 'make bench      time Foothill beside its peers'
	@echo 'make accuracy   run the full accuracy sweeps'
	@echo 'make lint       check the format, and run clang-tidy'
	@echo 'make format     format all C and C++'
	@echo 'make clean      remove the build folders of the presets'

# $(call build,<preset>,<package group>)
define build
@scripts/install-packages $2
@cmake --preset $1 --log-level=WARNING >/dev/null
@cmake --build --preset $1 --parallel $(JOBS)
endef

demo:
	$(call build,release,build)
	@build-release/examples/foothill_demo

test:
	$(call build,test,test)
	@ctest --preset test --parallel $(JOBS)

test-asan test-tsan: test-%:
	$(call build,$*,test)
	@ctest --preset $* --parallel $(JOBS)

test-arm:
	$(call build,arm,arm)
	@ctest --preset arm --parallel $(JOBS)

lint:
	@scripts/install-packages test lint libdnnl-dev
	@scripts/format --check
	@cmake --preset lint --log-level=WARNING >/dev/null
	@scripts/tidy build-lint $(JOBS)

format:
	@scripts/install-packages lint
	@scripts/format

clean:
	rm -rf $(addprefix build-,release test asan tsan arm lint)

-include bench/Makefile.inc
