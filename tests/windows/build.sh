#!/usr/bin/env bash
# Puts Windows' Python into FOLDER, and installs the wheel there with its Windows dependencies:
# `tests/windows/build.sh FOLDER PYTHON`. It needs Wine, micromamba, the network and 2 GB.
set -euo pipefail

folder=$(realpath -m "${1:?name a folder to work in}") python=${2:?name a Python with pip and uv}
mkdir -p "$folder"
if [[ ! -e $folder/python/python.exe ]]; then
    command -v micromamba >/dev/null || { echo "Install micromamba first: it fetches Windows' Python." >&2 && exit 1; }
    # Python 3.12 and later do not start under Debian 12's Wine 8.
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$folder/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
fi
if [[ ! -e $folder/wine/system.reg ]]; then
    env -u DISPLAY WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" winecfg -v win10
fi

rm -f "$folder"/*.whl
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$folder" "$(dirname "$0")/../.."
# uv, since pip would choose the dependencies that are meant for this system.
"$python" -m uv pip install --quiet --target "$folder/python/Lib/site-packages" --python-platform windows \
    --python-version 3.11 --only-binary :all: --reinstall-package brickref "$folder"/*.whl
