#!/usr/bin/env bash
# Turns a minimal Debian root into a machine that boots, with what Raspberry Pi OS has beyond Debian: lgpio, a GPIO chip
# and NetworkManager.
set -euo pipefail

get() { apt-get install -qq --no-install-recommends "$@" >/dev/null; }

apt-get update -qq
mkdir -p /etc/initramfs-tools/conf.d
printf 'MODULES=list\nRESUME=none\n' >/etc/initramfs-tools/conf.d/small
get systemd-sysv udev dbus kmod iproute2 zstd initramfs-tools python3-evdev python3-pip python3-dev gcc make swig xz-utils
printf '%s\n' virtio_pci virtio_blk ext4 crc32c >>/etc/initramfs-tools/modules
get linux-image-amd64 linux-headers-amd64
get network-manager wpasupplicant wireless-regdb iw rfkill
get hostapd udhcpc # for the home's router and the phone, in air.py
systemctl mask --quiet hostapd.service

# Debian's kernel is built without gpio-sim.
kernel=$(ls /lib/modules)
source_package=linux-source-$(cut -d. -f1,2 <<<"$kernel")
mkdir /tmp/module
cd /tmp/module
apt-get download -qq -o APT::Sandbox::User=root "$source_package"
dpkg-deb --fsys-tarfile ./*.deb | tar -xO "./usr/src/$source_package.tar.xz" |
    tar -xJ --transform 's|.*/||' "$source_package"/{drivers/gpio/{gpio-sim.c,gpiolib.h},kernel/irq/irq_sim.c}
cat >simulated_gpio.c <<EOF
#include <linux/irq.h>
/* Modules may not call irq_to_desc. */
#define irq_to_desc(irq) irq_data_to_desc(irq_get_irq_data(irq))
#include "irq_sim.c"
#undef pr_fmt
#include "gpio-sim.c"
EOF
echo 'obj-m := simulated_gpio.o' >Kbuild
make -s -C "/lib/modules/$kernel/build" M="$PWD" modules
install -D simulated_gpio.ko "/lib/modules/$kernel/extra/simulated_gpio.ko"
depmod "$kernel"
cd /

# Where PyPI has no wheel for this Python, the variable makes its source package build the C library too.
PYPI=1 pip install --quiet --break-system-packages --root-user-action ignore lgpio
groupadd --system gpio
echo 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"' >/etc/udev/rules.d/99-gpio.rules

apt-get purge -qq --autoremove linux-headers-amd64 python3-dev gcc make swig >/dev/null
apt-get clean
rm -rf /tmp/module
