#!/usr/bin/env bash
# The rehearsal's steps, inside the root that rehearse.sh has made.
set -Eeuo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
[[ $(command -v systemctl) == /usr/local/sbin/systemctl && -d /checkout ]] || exit 2

DATA=/var/lib/brickref
STAND_IN=/var/lib/stand-in
installer=/checkout/systemd/install.sh

scene() { echo "######## $1"; }
fails() { if "$@"; then return 1; fi; }
setting() { sed -n "s/^$1 = \"\([^\"]*\)\".*/\1/p" $DATA/settings.toml; }
unit_line() { sed -n "s/^$2=[-+]*//p" "/etc/systemd/system/$1.service"; }
eventually() {
    for _ in {1..300}; do
        if "$@" &>/dev/null; then return; fi
        sleep 0.3
    done
    "$@"
}

# Starts the broker and the table as their units would, and plays. Its network has only loopback.
boot() {
    local login table broker
    ip link set lo up
    install -d -o mosquitto -g mosquitto -m 700 /run/brickref-broker
    install -d -o brickref -g brickref /run/brickref
    sh -c "$(unit_line brickref-broker ExecCondition)"
    setpriv --reuid mosquitto --regid mosquitto --init-groups sh -c "exec $(unit_line brickref-broker ExecStart)" &
    broker=$!
    sh -c "$(unit_line brickref ExecStartPre)"
    setpriv --reuid brickref --regid brickref --init-groups --no-new-privs \
        sh -c "cd $(unit_line brickref WorkingDirectory) && exec env $(unit_line brickref Environment) $(unit_line brickref ExecStart)" &
    table=$!
    login=(-h 127.0.0.1 -p "$(setting broker | cut -d: -f2)")
    eventually mosquitto_sub "${login[@]}" -u "$(setting username)" -P "$(setting password)" -t brickref/table/state -C 1 -W 1
    fails mosquitto_pub "${login[@]}" -t brickref/table/command -m '{"type": "button"}'
    login+=(-u "$(setting username)" -P "$(setting password)")
    if [[ $1 == new-game ]]; then
        mosquitto_rr "${login[@]}" -t brickref/table/command -e brickref/table/reply -W 30 \
            -m '{"type": "new_game", "game": "creationary", "mode": 1, "players": ["Ana", "Ben", "Cleo"]}' |
            grep '"saved":true'
        brickref backup /root/backup.zip
        fails brickref restore /root/backup.zip
    fi
    [[ $(mosquitto_sub "${login[@]}" -t brickref/table/state -C 1 -W 30) == *Cleo* ]]
    brickref doctor | tee /root/findings || true # there is no camera or screen here
    grep -q '^ok *Broker' /root/findings
    grep -q '^ok *Disk' /root/findings
    kill $table
    wait $table
    kill $broker
    wait $broker
}
if (($#)); then
    boot "$1"
    exit
fi

scene "A first install, by the three lines of hardware.md. The laptop and the Pi are one machine here"
(
    # shellcheck disable=SC2317 # the lines call them
    {
        scp() { mv "$1" /root; }
        ssh() { (cd /root && eval "$3"); }
        sudo() { "$@"; }
    }
    cd /checkout
    touch device/._from_a_mac.py
    eval "$(grep -A2 '^tar ' hardware.md)"
)
[[ -z $(find /opt/brickref -name '._*') ]]
apt-get install -qq --no-install-recommends mosquitto-clients iproute2 >/dev/null
test -e $STAND_IN/enabled/brickref.service
grep -q 'disable.*mosquitto' $STAND_IN/calls
[[ $(setting broker) == 127.0.0.1:1883 && $(stat -c '%U %a' $DATA/settings.toml) == "brickref 600" ]]
/opt/brickref/venv/bin/python -c 'import cv2, numpy, pygame
print(numpy.__version__, cv2.__version__)
assert numpy.__file__.startswith("/usr/lib/") and pygame.__file__.startswith("/usr/lib/")'
[[ $(systemd-analyze cat-config systemd/journald.conf | grep '^Storage=' | tail -1) == Storage=persistent ]]
systemd-analyze verify /etc/systemd/system/brickref*.service
password=$(setting password)
unshare --net "$0" new-game

scene "The doctor with no table running, and with sudo forgotten"
unshare --net sh -c 'ip link set lo up && brickref doctor' | tee /root/findings || true
grep -q '^FIX *Broker.*does not answer' /root/findings
fails setpriv --reuid nobody --regid nogroup --clear-groups brickref doctor

scene "A failed upgrade leaves the old program"
old=$(readlink /opt/brickref/venv)
mv /checkout/pyproject.toml /root
echo broken >/checkout/pyproject.toml
fails $installer 2>/dev/null
mv /root/pyproject.toml /checkout
[[ $(ls /opt/brickref) == "venv"$'\n'"$old" ]]
brickref --version

scene "An upgrade on a desktop that has a broker of its own, answering no"
systemctl set-default graphical.target
systemctl enable mosquitto.service
touch /etc/systemd/system/display-manager.service
$installer <<<n
[[ $(systemctl get-default) == graphical.target && ! -e $STAND_IN/enabled/brickref.service && ! -e /opt/brickref/$old ]]
[[ $(setting broker) == 127.0.0.1:1884 && $(setting password) == "$password" ]]
unshare --net "$0" resume

scene "Restoring under sudo"
brickref restore /root/backup.zip
[[ -z $(find $DATA ! -user brickref) && -e $DATA.before-restore-1/table.db ]]
unshare --net "$0" resume

scene "A mirror, answering yes"
printf 'y\nabcd-efgh\n' | $installer --mirror 127.0.0.1:1885
[[ $(systemctl get-default) == multi-user.target && $(setting password) == abcd-efgh ]]
[[ -e $STAND_IN/enabled/brickref-mirror.service && ! -e $STAND_IN/enabled/brickref.service ]]

scene "Uninstalling, twice"
before=$(cat $DATA/table.db $DATA/settings.toml | sha256sum)
$installer --uninstall
$installer --uninstall
[[ $(systemctl get-default) == graphical.target && $(cat $DATA/table.db $DATA/settings.toml | sha256sum) == "$before" ]]
[[ -z $(find /opt /etc /usr/local $STAND_IN -name 'brickref*') && -z $(find /var/lib -nouser) ]]
fails id brickref

scene "An upgrade from the first release, in the middle of a game"
rm -rf $DATA $DATA.before-restore-* /root/backup.zip /etc/systemd/system/display-manager.service
systemctl disable mosquitto.service
/release/systemd/install.sh
unshare --net "$0" new-game
password=$(setting password)
$installer
[[ $(setting password) == "$password" && -e $STAND_IN/enabled/brickref.service ]]
for unit in /checkout/systemd/*.service; do cmp "$unit" "/etc/systemd/system/${unit##*/}"; done
unshare --net "$0" resume
brickref restore /root/backup.zip
unshare --net "$0" resume
scene "All is well"
