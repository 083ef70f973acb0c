#!/usr/bin/env bash
# systemd-analyze wants each unit's program to exist, and only warns of a misspelt setting. So it gets copies that run
# /bin/true, and any word about them fails.
set -euo pipefail
copies=$(mktemp -d)
trap 'rm -rf "$copies"' EXIT
for unit in "$(dirname "$0")"/../../systemd/*.service; do
    sed -E 's,/opt/brickref/venv/bin/\w+|/usr/sbin/mosquitto,/bin/true,' "$unit" >"$copies/$(basename "$unit")"
done
if ! said=$(systemd-analyze verify --man=no "$copies"/*.service 2>&1) || [[ $said == *brickref* ]]; then
    echo "$said" >&2
    exit 1
fi
