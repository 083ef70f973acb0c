#!/usr/bin/env bash
# Runs an installer in the machine's root, and fits the stand-ins for a Pi. The steps come in this order:
# `released` installs the last release and begins a game, `upgraded` installs this checkout over it, and `fresh` starts again.
set -euo pipefail

# Before the boot, systemctl can enable units but start none.
cat >/usr/local/sbin/systemctl <<'EOF'
#!/bin/bash
case $1 in start | restart | kill | daemon-reload) exit ;; is-active) exit 3 ;; esac
SYSTEMD_OFFLINE=1 exec /bin/systemctl "${@/#--now/--quiet}"
EOF
chmod +x /usr/local/sbin/systemctl
trap 'rm /usr/local/sbin/systemctl' EXIT

if [[ $1 == released ]]; then
    /release/systemd/install.sh
    unshare --net python3 /rehearsal/first_evening.py
    exit
fi

cp -r /rehearsal/etc /
systemctl enable --quiet pi-hardware.service agent.service

if [[ $1 == fresh ]]; then
    /checkout/systemd/install.sh --uninstall
    rm -r /var/lib/brickref
    # A card that was written with no Wi-Fi and no country.
    cp /rehearsal/raspi-config /usr/local/sbin
    echo 'options rfkill default_state=0' >/etc/modprobe.d/rfkill_default.conf
    printf '[main]\nWirelessEnabled=false\n' >/var/lib/NetworkManager/NetworkManager.state
    /checkout/systemd/install.sh --no-voices <<<de
else
    /checkout/systemd/install.sh
fi

/opt/brickref/venv/bin/python - <<EOF
import cv2, pathlib
from brickref.device.simulator import Film, LegoDie, Scene
pathlib.Path("/srv/roll").mkdir(exist_ok=True)
for number, frame in enumerate(Film(Scene()).wait(3).throw(LegoDie("nature", at=(150, 0))).rest()):
    cv2.imwrite(f"/srv/roll/{number}.jpg", frame)
EOF
