"""Configures the table's own Mosquitto at each start. brickref-broker.service runs it.

The port and password come from settings.toml, so editing or restoring that file cannot lock the table out. While a
phone has moved the table to the home's broker, this one goes on running, ready for the table to come back.
"""

import base64
import hashlib
import os
import secrets
import sys
from pathlib import Path

from brickref.device.files.disk import write_safely
from brickref.device.service.own_login import USER, own_broker
from brickref.device.settings import read_settings

_HASH_ROUNDS, _SALT_BYTES = 101, 12  # as mosquitto_passwd has them

_CONFIGURATION = """\
listener {port}
allow_anonymous false
password_file {folder}/passwords
acl_file {folder}/acl
set_tcp_nodelay true
# The table publishes its state afresh, and one kept through a power cut would be stale.
persistence false
max_packet_size 1000000
max_connections 100
log_type error
log_type warning
log_timestamp false
"""
_ACL = f"""\
user {USER}
topic readwrite brickref/#
topic readwrite homeassistant/#
"""


def _hashed(password: str) -> str:
    salt = secrets.token_bytes(_SALT_BYTES)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, _HASH_ROUNDS)
    return f"$7${_HASH_ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}"


def configure(data: Path, folder: Path) -> bool:
    """Writes Mosquitto's files, owned by the folder's owner. Returns whether the table has a broker of its own."""
    if (mqtt := own_broker(data, read_settings(data)[0].mqtt)) is None:
        return False
    owner = folder.stat()
    files = {
        "mosquitto.conf": _CONFIGURATION.format(port=mqtt.address[1], folder=folder),
        "passwords": f"{USER}:{_hashed(mqtt.password)}\n",
        "acl": _ACL,
    }
    for name, content in files.items():
        write_safely(folder / name, content.encode())
        os.chown(folder / name, owner.st_uid, owner.st_gid, follow_symlinks=False)
    return True


if __name__ == "__main__":
    sys.exit(0 if configure(Path(sys.argv[1]), Path(sys.argv[2])) else 1)
