#!/usr/bin/env bash
# Unpacks Bookworm's Python for arm64 into FOLDER, and installs the wheel there with its aarch64 dependencies:
# `tests/appliance/arm/build.sh FOLDER PYTHON`. It needs mmdebstrap, the network and 600 MB.
set -euo pipefail

folder=$(realpath -m "${1:?name a folder to work in}") python=${2:?name a Python with pip and build}
mkdir -p "$folder"
if [[ ! -e $folder/root/usr/bin/python3 ]]; then
    rm -rf "$folder/root"
    mmdebstrap --quiet --variant=extract --arch=arm64 --mode=chrootless --skip=check/qemu,check/chrootless \
        --include=python3,libstdc++6 bookworm "$folder/root"
fi

# onnxruntime crashes on this machine's own description of its cores, which QEMU would pass on. This is a Pi 4's.
mkdir -p "$folder/root/proc"
for ((core = 0; core < $(nproc --all); core++)); do
    printf '%s\t: %s\n' processor $core Features 'fp asimd evtstrm crc32 cpuid' 'CPU implementer' 0x41 \
        'CPU architecture' 8 'CPU variant' 0x0 'CPU part' 0xd08 'CPU revision' 3
    echo
done >"$folder/root/proc/cpuinfo"

rm -rf "$folder/packages" "$folder"/*.whl
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$folder" "$(dirname "$0")/../../.."
# Bookworm's numpy, as on an installed table, and every wheel that its glibc can load.
platforms=(--platform=manylinux2014_aarch64 --platform=manylinux_2_{17..36}_aarch64)
wheel=("$folder"/*.whl)
"$python" -m pip install --quiet --target "$folder/packages" "${platforms[@]}" --python-version 3.11 \
    --only-binary :all: --no-compile --no-warn-conflicts --root-user-action ignore "${wheel[0]}[natural]" numpy==1.24.2
