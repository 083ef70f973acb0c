"""The installer's step that puts the broker's login into settings.toml. It is no part of the public command line."""

import argparse
import itertools
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
import psutil

from brickref.device.errors import BadInput, complain
from brickref.device.i18n import Words
from brickref.device.service.own_login import HOST, USER, is_ours
from brickref.device.settings import model, read_settings, write_settings

_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # it is read off a screen and typed, so no 0, o, 1, i or l


def new_password() -> str:
    return "-".join("".join(secrets.choice(_PLAIN_LETTERS) for _ in range(4)) for _ in range(4))


def ports_in_use() -> set[int]:
    return {each.laddr.port for each in psutil.net_connections("tcp") if each.laddr and each.status == "LISTEN"}


def own_login(mqtt: model.Mqtt, taken: set[int], *, first_time: bool) -> dict[str, str]:
    """The settings to change so that the table can use its own broker.

    A login that works is kept. Nothing changes if the family has chosen another broker, or has switched it off.
    """
    free = f"{HOST}:{next(port for port in itertools.count(model.MQTT_PORT) if port not in taken)}"
    if mqtt.blocked:  # the settings have a mistake, so what they meant is unknown
        return {}
    if is_ours(mqtt):
        return {"broker": free} if mqtt.address[1] in taken else {}
    was_a_mirror = first_time and mqtt.username == USER
    if was_a_mirror or not (mqtt.broker or mqtt.username):
        return {"broker": free, "username": USER, "password": new_password()}
    return {}


def _table_changes(options: argparse.Namespace) -> dict[str, str]:
    mqtt, taken = read_settings(options.data)[0].mqtt, ports_in_use()
    if options.another_broker:  # it may be stopped now, but it will want its port at the next boot
        taken.add(model.MQTT_PORT)
    if options.ours_runs and is_ours(mqtt):
        taken.discard(mqtt.address[1])
    return own_login(mqtt, taken, first_time=options.first_time)


def _mirror_changes(options: argparse.Namespace) -> dict[str, str]:
    password = sys.stdin.readline().rstrip("\r\n")
    changes = {"broker": options.mirror, "table": options.table, "username": options.user, "password": password}
    try:
        msgspec.convert(changes, model.Mqtt)
    except msgspec.ValidationError:
        raise BadInput(
            "That is no table's address or name; copy them from Settings > For grown-ups > Network on the table."
        ) from None
    return changes


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--mirror", help="the table's broker, whose password comes on standard input")
    parser.add_argument("--user", default=USER)
    parser.add_argument("--table", default=model.Mqtt().table)
    for fact in ("--first-time", "--ours-runs", "--another-broker"):
        parser.add_argument(fact, action="store_true")
    options = parser.parse_args(arguments)
    try:
        changes = _mirror_changes(options) if options.mirror else _table_changes(options)
    except BadInput as error:
        complain(error)
        return 2
    if changes and (problem := write_settings(options.data, {"mqtt": changes})):
        complain(Words().say(problem))
        return 1 if options.mirror else 0  # a table plays without a broker
    if changes:
        print(f"The broker is at {changes['broker']}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
