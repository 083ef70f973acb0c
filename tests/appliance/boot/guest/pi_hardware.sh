#!/usr/bin/env bash
# At each boot: a Pi 5's name and GPIO chip, a webcam, and three radios that hear each other.
set -euo pipefail

modprobe --all simulated_gpio uinput
modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0

# wlan0 is the Pi's. The others each get a network stack of their own, so that all that passes goes through the air.
modprobe mac80211_hwsim radios=3
udevadm settle
for other in phone:wlan1 router:wlan2; do
    ip netns add "${other%:*}"
    radio=/sys/class/net/${other#*:}/phy80211
    echo 0 | tee "$radio"/rfkill*/soft >/dev/null
    iw phy "$(<"$radio/name")" set netns name "${other%:*}"
done

chip=/sys/kernel/config/gpio-sim/header
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
mkdir -p $chip/bank
echo 54 >$chip/bank/num_lines
echo pinctrl-rp1 >$chip/bank/label
echo 1 >$chip/live

mount -t tmpfs none /sys/firmware
mkdir -p /sys/firmware/devicetree/base
echo 'Raspberry Pi 5 Model B Rev 1.0' >/sys/firmware/devicetree/base/model
udevadm settle
