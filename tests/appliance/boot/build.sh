#!/usr/bin/env bash
# Makes the two disks that the checks boot: `sudo tests/appliance/boot/build.sh FOLDER [bookworm|trixie]`.
# fresh.img has a first install, and upgraded.img one over the last release, in the middle of a game.
# It needs debootstrap, mke2fs, the project's git history, the network and 12 GB.
set -euo pipefail
# shellcheck source=tests/appliance/root.sh
source "$(dirname "$0")/../root.sh"

folder=$(realpath -m "${1:?name a folder to work in}")
machine=$folder/machine released=$folder/released root=$folder/booted guest=$APPLIANCE/boot/guest

add_guest_files() {
    rm -rf "$1/rehearsal"
    cp -r "$guest" "$1/rehearsal"
}

# The bare machine, and the machine with the last release on it, are kept until their recipes change.
if ! cmp -s "$guest/make_machine.sh" "$machine/made"; then
    fresh_root "$folder" "${2:-bookworm}" "$machine"
    add_guest_files "$machine"
    within "$machine" /rehearsal/make_machine.sh
    cp "$guest/make_machine.sh" "$machine/made"
fi
recipe=$(echo "$LAST_RELEASE" | cat - "$guest"/{make_machine.sh,first_evening.py} | sha256sum)
if ! cmp -s - "$released/made" <<<"$recipe"; then
    copy_root "$machine" "$released"
    add_release "$released" "$LAST_RELEASE"
    add_guest_files "$released"
    within "$released" /rehearsal/install.sh released
    echo "$recipe" >"$released/made"
fi

copy_root "$released" "$root"
add_checkout "$root"
add_guest_files "$root"
cp -L "$root/vmlinuz" "$root/initrd.img" "$folder"
for disk in upgraded fresh; do
    within "$root" /rehearsal/install.sh $disk
    rm -f "$folder/$disk.img"
    mke2fs -q -t ext4 -d "$root" "$folder/$disk.img" 5G
done
chown "${SUDO_UID:-0}" "$folder" "$folder"/{vmlinuz,*.img}
