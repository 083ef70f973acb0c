#!/usr/bin/env bash
# Runs the installer for real in a Debian root: `sudo tests/appliance/rehearse.sh FOLDER [bookworm|trixie]`.
# It needs debootstrap, the project's git history, the network and 3 GB.
set -euo pipefail
# shellcheck source=tests/appliance/root.sh
source "$(dirname "$0")/root.sh"

folder=$(realpath -m "${1:?name a folder to work in}")
root=$folder/root
fresh_root "$folder" "${2:-bookworm}" "$root"
add_checkout "$root"
add_release "$root" "$FIRST_RELEASE"
cp "$APPLIANCE/inside.sh" "$root"
cp "$APPLIANCE/systemctl" "$root/usr/local/sbin"
within "$root" /inside.sh
