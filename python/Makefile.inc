# make wheel
# make demo-torch
# make test-torch [FILTER=<pytest -k expression>]
# make test-opinfo [FILTER=<regular expression>] [SHARE=<fraction>]
#
# WHEEL_VENV, DEMO_VENV and ORACLE_VENV may name virtual environments that exist already.

WHEEL_VENV ?= build-wheel/venv
DEMO_VENV ?= build-wheel/demo-venv

.PHONY: wheel demo-torch tested-wheel test-torch test-opinfo

# $(call make-wheel,<preset>,<package group>,<folder for the wheel>)
define make-wheel
$(call build,$1,$2,src/all src/cli/all)
$(call install-venv,$(WHEEL_VENV),python/requirements-wheel.txt)
@PATH="$$(realpath $(WHEEL_VENV))/bin:$$PATH" scripts/make-wheel build-$1 $3
endef

# A new build has the same version number, so pip must be told to replace the old one.
INSTALL_WHEEL := -m pip install --quiet --disable-pip-version-check --force-reinstall --no-deps

wheel:
	$(call make-wheel,release,build,dist)

demo-torch: wheel
	$(call install-venv,$(DEMO_VENV),examples/requirements.txt)
	@$(DEMO_VENV)/bin/python $(INSTALL_WHEEL) dist/foothill-*.whl
	@$(DEMO_VENV)/bin/python examples/train.py

# The wheel and the prefix come from the build that `make test` and `make test-oracle` use.
tested-wheel:
	$(call make-wheel,test,test,build-wheel/tested)
	@cmake --install build-test --prefix build-wheel/tested/prefix >/dev/null
	$(call install-venv,$(ORACLE_VENV),tests/torch/requirements-torch.txt)
	@$(ORACLE_VENV)/bin/python $(INSTALL_WHEEL) build-wheel/tested/foothill-*.whl

test-torch: tested-wheel
	@source=$$PWD venv=$$(realpath $(ORACLE_VENV)) tools=$$(realpath $(WHEEL_VENV)); \
	  folder=$$(mktemp --directory) && trap 'rm -rf "$$folder"' EXIT && cd "$$folder" && \
	  "$$venv/bin/python" -m pytest --quiet -p no:cacheprovider "$$source/tests/torch" \
	  -k '$(value FILTER)' --built="$$source/build-wheel/tested" --auditwheel="$$tools/bin/auditwheel"

# CI runs a seeded part, with SHARE below 1.
test-opinfo: tested-wheel
	$(call install-venv,$(ORACLE_VENV),tests/opinfo/requirements-opinfo.txt)
	@env -u ASCEND_HOME_PATH -u ASCEND_TOOLKIT_HOME $(ORACLE_VENV)/bin/python tests/opinfo/judge.py \
	  --jobs=$(JOBS) --filter='$(value FILTER)' --share=$(or $(SHARE),1)
