"""Brings a backup back. It is unpacked and checked beside the data folder, and only then do the two change places."""

import itertools
import os
import sys
import tempfile
from pathlib import Path

from brickref.device.errors import BadInput
from brickref.device.files.data_folder import SERVICE_DATA, claimed, in_use
from brickref.device.files.disk import flush_folder
from brickref.device.storage import database
from brickref.device.storage.archive import IsNewer, holds_a_table, unpack


def restore(backup: Path, data: Path, is_newer: IsNewer | None = None) -> Path | None:
    """Returns where the folder that it replaced is kept, if there was one."""
    try:
        data = data.resolve()
        if data.exists() and any(data.iterdir()) and not holds_a_table(data):
            raise BadInput(f"{data} holds other things than a table's data; name an empty folder with --data.")
        data.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{data.name}.restoring-", dir=data.parent) as scratch:
            unpacked = Path(scratch, "data")
            unpacked.mkdir(mode=0o700)
            unpack(backup, unpacked, is_newer)
            return _swap(unpacked, data)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        fix = "check the names, the free room and whether it needs sudo"
        raise BadInput(f"Nothing was restored ({place}{error.strerror or error}); {fix}.") from None
    except database.Newer:
        raise BadInput(f"{backup} was made by a newer Brickref; upgrade this one first.") from None
    except database.Damaged:
        raise BadInput(f"{backup} is damaged, or is no Brickref backup; nothing was changed, so try another.") from None


def _swap(unpacked: Path, data: Path) -> Path | None:
    if in_use(data):
        if data != SERVICE_DATA:
            raise BadInput("The backup is good, but the table is running; stop it, and restore again.")
        raise BadInput(
            "The backup is good, but the table is running; run 'sudo systemctl stop brickref', restore again, "
            "and then run 'sudo systemctl start brickref'."
        )
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (data if data.exists() else data.parent).stat()
        for path in (unpacked, *unpacked.rglob("*")):
            os.chown(path, owner.st_uid, owner.st_gid)
    kept = None
    with claimed(data):
        if any(data.iterdir()):
            names = (data.with_name(f"{data.name}.before-restore-{n}") for n in itertools.count(1))
            kept = data.rename(next(name for name in names if not name.exists()))
        else:
            data.rmdir()  # Windows renames nothing onto a folder, even an empty one
        unpacked.rename(data)
    flush_folder(data.parent)
    return kept
