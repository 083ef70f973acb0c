#!/usr/bin/env bash
# Installs, upgrades or removes Brickref on Raspberry Pi OS. docs/builders/appliance.md says what goes where.
set -euo pipefail
umask 022
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

HERE=$(dirname "$(readlink -f "$0")")
PROGRAM=/opt/brickref
DATA=/var/lib/brickref
NOTES=/etc/brickref # what an upgrade or --uninstall needs to know about the first install
UNITS=/etc/systemd/system
JOURNAL_SETTINGS=/etc/systemd/journald.conf.d/brickref.conf
WIFI_RULES=/etc/polkit-1/rules.d/50-brickref-wifi.rules
COMMAND=/usr/local/bin/brickref
ALL_UNITS=(brickref.service brickref-mirror.service brickref-broker.service brickref-wifi.service)

role=table unit=brickref.service boot=ask uninstalling=no voices=yes country="" mirror=() step="starting" scratch="" unfinished_venv=""

usage() {
    cat <<EOF
Usage: sudo $0 [OPTION]...
Installs Brickref, or upgrades it. Games, photos and settings are always kept.

  --mirror HOST[:PORT]  make this Pi a second screen for the table at that address
  --user NAME           with --mirror: the user of a broker that is not the table's own
  --table NAME          with --mirror: the table's name, if it has been changed
  --boot-to-game        on a desktop system, start the game instead of the desktop
  --keep-desktop        on a desktop system, leave the way it boots alone
  --country XX          switch the Wi-Fi on, for the country with these two letters
  --no-voices           do not fetch the natural voices (260 MB)
  --uninstall           remove Brickref
EOF
}

refuse() {
    echo "install.sh: $1" >&2
    step=""
    exit 2
}

begin() {
    step=$1
    echo "==> ${1^}"
}

tidy_up() {
    local status=$?
    rm -rf "$scratch" "$unfinished_venv"
    if ((status != 0)) && [[ -n $step ]]; then
        echo "install.sh: That failed while $step; put right what is named above, and run this again." >&2
    fi
}

check_country() {
    country=${country^^}
    [[ $country != UK ]] || country=GB
    if ! [[ $country == [A-Z][A-Z] ]] || ! grep -q "^$country" /usr/share/zoneinfo/iso3166.tab; then
        refuse "'$country' is no country's code; give two letters, such as DE, FR, GB or US."
    fi
}

read_options() {
    while (($#)); do
        case $1 in
        --mirror | --user | --table)
            [[ -n ${2-} && $2 != --* ]] || refuse "$1 needs a value; see --help."
            [[ $1 != --mirror ]] || role=mirror
            mirror+=("$1=$2")
            shift
            ;;
        --country)
            country=${2-}
            check_country
            shift
            ;;
        --no-voices) voices=no ;;
        --boot-to-game) boot=game ;;
        --keep-desktop) boot=desktop ;;
        --uninstall) uninstalling=yes ;;
        -h | --help) usage && exit ;;
        *) refuse "There is no option $1; see --help." ;;
        esac
        shift
    done
    [[ $role == mirror || ${#mirror[@]} == 0 ]] || refuse "--user and --table only go with --mirror; see --help."
}

check_system() {
    local codename
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $codename == bookworm || $codename == trixie ]] ||
        refuse "This system is '$codename'; Brickref needs Raspberry Pi OS Bookworm or Trixie."
    [[ $(dpkg --print-architecture) == *64 ]] ||
        refuse "This system is 32-bit; write the 64-bit Raspberry Pi OS to the card."
    [[ -e $NOTES/role ]] || (($(id -u brickref 2>/dev/null || echo 0) < 1000)) ||
        refuse "The table needs the user name 'brickref' for itself; write the card again with another user name."
    [[ -f $HERE/../pyproject.toml ]] || refuse "The rest of Brickref is missing; run this from a whole checkout."
}

# Raspberry Pi OS keeps the Wi-Fi off until it knows whose radio rules apply.
lacks_country() {
    command -v raspi-config >/dev/null && [[ ! $(raspi-config nonint get_wifi_country 2>/dev/null) =~ ^[A-Z]{2}$ ]]
}

# All questions come first, so that nobody has to watch the install.
ask_questions() {
    local answer=""
    if [[ $(systemctl get-default) != graphical.target || ! -e $UNITS/display-manager.service ]]; then
        boot=already
    elif [[ $boot == ask ]]; then
        echo "This Pi starts a desktop, and the game needs the screen to itself. --uninstall brings the desktop back."
        read -rp "Start the game instead of the desktop from now on? [y/N] " answer || echo
        if [[ ${answer,,} == y || ${answer,,} == yes ]]; then boot=game; else boot=desktop; fi
    fi
    if [[ $role == table && $boot != desktop && -z $country ]] && lacks_country; then
        echo "The table can offer its own Wi-Fi to phones, once it knows which country it is in."
        read -rp "Your country's two letters, such as DE, FR, GB or US (or Enter to leave the Wi-Fi as it is): " country || echo
        [[ -z $country ]] || check_country
    fi
    password=""
    if ((${#mirror[@]})); then
        read -rsp "The broker's password (for the table's own broker, see Settings > For grown-ups > Network on the table): " password || true
        echo
        [[ -n $password ]] || refuse "A mirror needs the broker's password; run this again and type it."
    fi
}

has_package() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

install_packages() {
    begin "installing packages"
    local name had_mosquitto=no
    local packages=(python3-venv python3-numpy python3-pygame libegl1 libgles2 libgl1 libgl1-mesa-dri)
    packages+=(fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji libfribidi0) # for names in other scripts
    packages+=(espeak-ng)
    local pi_packages=(python3-lgpio)
    if [[ $role == table ]]; then
        packages+=(mosquitto)
        pi_packages+=(python3-picamera2)
        # NetworkManager itself is never installed here: on a system without it, it could take the network down.
        if has_package network-manager; then packages+=(dnsmasq-base iw polkitd); fi
    fi
    if has_package mosquitto; then had_mosquitto=yes; fi
    apt-get update -qq
    for name in "${pi_packages[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$name") == *"Candidate: "[0-9]* ]]; then
            packages+=("$name")
        else
            echo "This system has no $name package, so the part that needs it will not work."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${packages[@]}"
    # The package starts a broker with no password, which nobody asked for.
    if [[ $role == table && $had_mosquitto == no ]]; then systemctl disable --quiet --now mosquitto.service; fi
}

# The new program is built beside the old one, so a failed upgrade leaves a table that plays.
build_program() {
    begin "building the program, which takes a few minutes"
    mkdir -p "$PROGRAM"
    scratch=$(mktemp -d)
    unfinished_venv=$(mktemp -d "$PROGRAM/venv.XXXXXX")
    chmod 755 "$unfinished_venv"
    cp -r "$HERE"/../{pyproject.toml,README.md,LICENSE,device,game,vision} "$scratch"
    find "$scratch" -name '._*' -delete # a Mac's tar adds one beside each file
    # picamera2 is compiled against the system's numpy, and only the system's pygame can draw without a desktop.
    /usr/bin/python3 -I -c 'from importlib.metadata import version
for name in "numpy", "pygame": print(f"{name}=={version(name)}")' >"$scratch/constraints.txt"
    /usr/bin/python3 -I -m venv --system-site-packages "$unfinished_venv"
    "$unfinished_venv/bin/pip" install --quiet --no-cache-dir --prefer-binary --only-binary opencv-python-headless \
        --constraint "$scratch/constraints.txt" "$scratch"
    "$unfinished_venv/bin/pip" install --quiet --no-cache-dir --only-binary :all: \
        --constraint "$scratch/constraints.txt" 'huggingface-hub>=1.1,<3' 'piper-tts>=1.5,<2' ||
        echo "Piper could not be installed, so there is only the robot voice."
    "$unfinished_venv/bin/python" -I -c 'import cv2, brickref.device.app.screen_link'
}

make_user() {
    begin "making the service's user"
    local group
    id brickref &>/dev/null ||
        useradd --system --user-group --no-create-home --home-dir /nonexistent --shell /usr/sbin/nologin brickref
    for group in video render input gpio audio systemd-journal; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" brickref; fi
    done
    install -d -m 700 "$DATA"
    chown --recursive --no-dereference brickref:brickref "$DATA"
}

set_up_wifi() {
    begin "setting up the Wi-Fi"
    id brickref-wifi &>/dev/null ||
        useradd --system --gid brickref --no-create-home --home-dir /nonexistent --shell /usr/sbin/nologin brickref-wifi
    if [[ $role == table && -d ${WIFI_RULES%/*} ]]; then install -m 644 "$HERE/brickref-wifi.rules" "$WIFI_RULES"; fi
    if [[ -n $country ]] && ! raspi-config nonint do_wifi_country "$country"; then
        echo "The Wi-Fi's country could not be set, so the Wi-Fi may stay off."
    fi
}

set_up() {
    runuser -u brickref -- "$unfinished_venv/bin/python" -I -m brickref.device.service.set_up "$DATA" "$@"
}

write_settings() {
    begin "writing the settings"
    local flags=()
    if ((${#mirror[@]})); then
        set_up "${mirror[@]}" <<<"$password"
    elif [[ $role == table ]]; then
        [[ -e $NOTES/role ]] || flags+=(--first-time)
        if systemctl is-active --quiet brickref-broker.service; then flags+=(--ours-runs); fi
        if systemctl is-enabled --quiet mosquitto.service; then flags+=(--another-broker); fi
        set_up "${flags[@]}"
    fi
}

keep_journal() {
    begin "keeping the journal on the card"
    install -D -m 644 "$HERE/journald.conf" "$JOURNAL_SETTINGS"
    install -d -m 2755 -g systemd-journal /var/log/journal
    systemctl restart systemd-journald.service
    systemctl kill --signal=SIGUSR1 systemd-journald.service # moves what is in memory to the card
}

stop_units() {
    local unit
    for unit in "${ALL_UNITS[@]}"; do
        if [[ -e $UNITS/$unit ]]; then systemctl disable --quiet --now "$unit"; fi
    done
}

switch_over() {
    begin "setting up the service"
    local unit venv=$unfinished_venv
    stop_units
    unfinished_venv=""
    ln -sfn "$(basename "$venv")" "$PROGRAM/venv"
    ln -sfn "$PROGRAM/venv/bin/brickref" "$COMMAND"
    find "$PROGRAM" -maxdepth 1 -name 'venv.*' ! -path "$venv" -exec rm -rf {} +
    for unit in "${ALL_UNITS[@]}"; do install -m 644 "$HERE/$unit" "$UNITS"; done
    mkdir -p "$NOTES"
    echo "$role" >"$NOTES/role"
    systemctl daemon-reload
}

enable_game() {
    [[ $role == table ]] || unit=brickref-mirror.service
    [[ $boot != desktop ]] || return 0
    if [[ $boot == game ]]; then
        touch "$NOTES/had-desktop"
        systemctl set-default --quiet multi-user.target
    fi
    systemctl enable --quiet "$unit"
}

# After the rest is in place, so that a download that fails or is broken off leaves a table that plays.
fetch_voices() {
    [[ $voices == yes && $boot != desktop ]] || return 0
    begin "fetching the natural voices"
    runuser -u brickref -- "$COMMAND" voices --data "$DATA" ||
        echo "The table speaks all the same. To try again: sudo brickref voices"
}

start_game() {
    if [[ $boot == desktop ]]; then
        echo "Brickref is installed, and the Pi still starts its desktop. Play in a window with: brickref play"
        echo "To start the game at boot after all, run this again with --boot-to-game."
        return
    fi
    sync
    if [[ $boot == game ]] || systemctl is-active --quiet display-manager.service; then
        echo "Brickref is installed. Restart the Pi to play: sudo reboot"
        return
    fi
    # Last of all, because the game takes over the first console, where this script may be running.
    echo "Brickref is installed, and starts whenever the Pi does. To check the hardware: sudo brickref doctor"
    step="starting the game (see 'journalctl -u $unit')"
    systemctl start "$unit"
}

uninstall() {
    begin "removing Brickref"
    stop_units
    rm -rf "${ALL_UNITS[@]/#/$UNITS/}" "$COMMAND" "$PROGRAM" "$JOURNAL_SETTINGS" "$WIFI_RULES"
    if id brickref-wifi &>/dev/null; then userdel brickref-wifi; fi
    systemctl daemon-reload
    if [[ -e $NOTES/had-desktop ]]; then
        systemctl set-default --quiet graphical.target
        echo "The desktop comes back when the Pi restarts."
    fi
    rm -rf "$NOTES"
    if id brickref &>/dev/null; then
        # The next user to be made would inherit the number, and with it the data and the copies that restore kept.
        find "$DATA"* -user brickref -exec chown --no-dereference root:root {} + 2>/dev/null || true
        userdel brickref
    fi
    systemctl start getty@tty1.service
    echo "Brickref is removed. Your games, photos and settings are still in $DATA, and apt's packages are left."
    # Last, because this script may be running over that network. Those that the table has joined are kept.
    nmcli connection delete id brickref-own &>/dev/null || true
}

trap tidy_up EXIT
read_options "$@"
((EUID == 0)) || refuse "This needs root; run: sudo $0 $*"
cd /
if [[ $uninstalling == yes ]]; then
    uninstall
    exit
fi
if [[ $role == table && -e $NOTES/role ]]; then role=$(<"$NOTES/role"); fi
check_system
ask_questions
install_packages
build_program
make_user
write_settings
set_up_wifi
keep_journal
switch_over
enable_game
fetch_voices
start_game
