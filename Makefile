PYTHON ?= python3
BIN := .venv/bin
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)

# Debian's packages, each after the program that shows whether it is there already.
export PATH := $(PATH):/usr/sbin
missing = $(foreach pair,$(1),$(if $(shell PATH="$(PATH)" sh -c 'command -v $(word 1,$(subst :, ,$(pair)))'),,$(word 2,$(subst :, ,$(pair)))))
TEST_TOOLS := mosquitto:mosquitto mosquitto_sub:mosquitto-clients chromium-headless-shell:chromium-headless-shell espeak-ng:espeak-ng openssl:openssl git:git
LINT_TOOLS := shellcheck:shellcheck systemd-analyze:systemd
# Those that bring no program.
absent = $(foreach name,$(1),$(if $(filter installed,$(shell dpkg-query -Wf '$${db:Status-Status}' $(name) 2>/dev/null)),,$(name)))
TEST_DATA := fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji libfribidi0
apt = $(if $(strip $(1)),$(AS_ROOT) apt-get update && $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(1))

.PHONY: demo test test-bookworm test-arm test-windows rehearse-install rehearse-boot lint wheel-check bench accuracy models animation catalogues clean

demo: .venv/runs
	-$(call apt,$(call missing,espeak-ng:espeak-ng))
	$(BIN)/brickref demo

test: .venv/develops .venv/picamera2
	$(call apt,$(call missing,$(TEST_TOOLS)) $(call absent,$(TEST_DATA)))
	$(BIN)/pytest -q -n auto --maxprocesses 4

# On Debian 12 or Raspberry Pi OS Bookworm: the same tests with its numpy, pygame and Pillow, as an installed table has.
BOOKWORM ?= .venv/bookworm
test-bookworm: $(BOOKWORM)/develops .venv/picamera2
	$(call apt,$(call missing,$(TEST_TOOLS)) $(call absent,$(TEST_DATA)))
	$(BOOKWORM)/bin/python -m pytest -q -n auto --maxprocesses 4

$(BOOKWORM)/develops: pyproject.toml
	$(call apt,python3-venv python3-numpy python3-pygame python3-pil)
	/usr/bin/python3 -m venv --system-site-packages $(BOOKWORM)
	$(BOOKWORM)/bin/pip install --quiet --editable '.[dev]' numpy==1.24.2 pygame==2.1.2
	touch $@

# The wheel with its aarch64 dependencies, on an emulated core, must read pictures as this machine does.
test-arm: .venv/develops
	$(call apt,$(call missing,mmdebstrap:mmdebstrap qemu-aarch64:qemu-user))
	tests/appliance/arm/build.sh /var/tmp/brickref-arm $(BIN)/python
	ARM=/var/tmp/brickref-arm $(BIN)/pytest -q --timeout 0 tests/appliance/arm/checks.py

# The wheel with its Windows dependencies must play under Wine. It needs micromamba, for Windows' Python.
test-windows: .venv/develops
	$(call apt,$(call absent,wine wine64) $(call missing,xvfb-run:xvfb xauth:xauth xdotool:xdotool))
	tests/windows/build.sh /var/tmp/brickref-windows $(BIN)/python
	WINDOWS=/var/tmp/brickref-windows xvfb-run -a -s '-screen 0 1600x900x24' $(BIN)/pytest -q --timeout 0 tests/windows/checks.py

# Installs, upgrades and uninstalls for real, in a Debian root of its own.
SUITE ?= bookworm
rehearse-install:
	$(call apt,$(call missing,debootstrap:debootstrap))
	$(AS_ROOT) tests/appliance/rehearse.sh /var/tmp/brickref-$(SUITE) $(SUITE)

# Boots the installed table under QEMU and plays it. It needs no KVM.
rehearse-boot: .venv/develops
	$(call apt,$(call missing,debootstrap:debootstrap mke2fs:e2fsprogs qemu-system-x86_64:qemu-system-x86))
	$(AS_ROOT) tests/appliance/boot/build.sh /var/tmp/brickref-$(SUITE) $(SUITE)
	MACHINE=/var/tmp/brickref-$(SUITE) $(BIN)/pytest -vx --timeout 0 -n auto --maxprocesses 3 --dist loadfile tests/appliance/boot/*checks.py

lint: .venv/develops node_modules/.package-lock.json
	$(call apt,$(call missing,$(LINT_TOOLS)))
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	shellcheck -x systemd/install.sh $$(find tests -name '*.sh') tests/appliance/systemctl tests/appliance/boot/guest/raspi-config
	tests/appliance/verify_units.sh

# Installs the wheel far from the checkout, so that a file left out of it is missed.
wheel-check: .venv/develops
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/python -m build --outdir "$$away" . >"$$away/build.log" 2>&1 || { cat "$$away/build.log"; exit 1; }; \
	UV_TOOL_DIR="$$away/tools" UV_TOOL_BIN_DIR="$$away" $(BIN)/uv tool install --quiet --python $(BIN)/python "$$away"/brickref-*.whl; \
	BRICKREF="$$away/brickref" $(BIN)/pytest -q tests/wheel/checks.py

bench: .venv/develops
	$(call apt,$(call missing,mosquitto:mosquitto espeak-ng:espeak-ng))
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks

# Scores the camera on seeded films from the simulator.
accuracy: .venv/runs
	$(BIN)/python -m benchmarks.accuracy

# Trains the networks again: all eight, or those named in MODELS.
models: .venv/develops
	$(BIN)/pip install --quiet --editable '.[train]'
	$(BIN)/python -m benchmarks.training $(MODELS)

# Makes the README's animation from the demo that plays itself.
animation: .venv/develops
	$(BIN)/python -m benchmarks.animation

# Brings the translation catalogues up to date with the English in the source.
catalogues: .venv/develops
	$(BIN)/python -m tests.device.i18n.catalogues

clean:
	rm -rf .venv node_modules build dist *.egg-info

$(BIN)/pip:
	$(call apt,$(shell $(PYTHON) -c 'import ensurepip' 2>/dev/null || echo python3-venv))
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

# mypy and editors cannot follow setuptools' mapping of the three folders, so they get links.
.venv/develops: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	mkdir -p .venv/typing/brickref
	for package in device game vision; do ln -sfn ../../../$$package .venv/typing/brickref/$$package; done
	touch $@ .venv/runs

# The tests run it over a stand-in for libcamera. It lies apart, as it cannot be imported without one.
.venv/picamera2: | $(BIN)/pip
	$(BIN)/pip install --quiet --no-deps --target $@ picamera2==0.3.38 videodev2

node_modules/.package-lock.json: package-lock.json
	$(call apt,$(call missing,npm:npm))
	npm ci --no-audit --no-fund
