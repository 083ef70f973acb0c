# shellcheck shell=bash
# Makes and enters the Debian roots in which the rehearsals run. The other scripts here source it.

# shellcheck disable=SC2034 # rehearse.sh upgrades from the first, and boot/build.sh from the last
FIRST_RELEASE=c1666b2 LAST_RELEASE=1d36120
APPLIANCE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
PROJECT=$APPLIANCE/../..

# fresh_root FOLDER SUITE ROOT: a minimal Debian. FOLDER/base is kept for the next run.
fresh_root() {
    if [[ ! -d $1/base ]]; then
        rm -rf --one-file-system "$1/unfinished"
        mkdir -p "$1"
        debootstrap --variant=minbase --include=systemd,ca-certificates "$2" "$1/unfinished"
        mv "$1/unfinished" "$1/base"
    fi
    copy_root "$1/base" "$3"
    printf '#!/bin/sh\nexit 101\n' >"$3/usr/sbin/policy-rc.d" # packages start no daemons
    chmod +x "$3/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$3/etc/dpkg/dpkg.cfg.d/quick"
}

copy_root() {
    rm -rf --one-file-system "$2"
    cp -a "$1" "$2"
}

# add_checkout ROOT: this checkout, in /checkout.
add_checkout() {
    mkdir "$1/checkout"
    cp -r "$PROJECT"/{pyproject.toml,README.md,hardware.md,LICENSE,device,game,vision,systemd} "$1/checkout"
}

# add_release ROOT COMMIT: that commit, in /release.
add_release() {
    mkdir "$1/release"
    git -c safe.directory='*' -C "$PROJECT" archive "$2" | tar -x -C "$1/release"
}

# within ROOT COMMAND...: with namespaces of its own, so that every mount and process ends when it does.
within() {
    local root=$1
    shift
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PIP_CERT=/etc/host-certificates.crt SSL_CERT_FILE=/etc/host-certificates.crt \
        HF_HUB_DISABLE_XET="${HF_HUB_DISABLE_XET-}" "$@"
}
