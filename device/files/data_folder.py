"""Where the table keeps its things, and making sure that only one copy of the program uses them."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import lock_descriptor

from brickref.device.errors import BadInput

SERVICE_DATA = Path("/var/lib/brickref")

SETTINGS = "settings.toml"
VOICES = "voices"
GAMES = "table.db"
SPARE = "table.spare.db"  # SD cards can ignore a flush, and then a power cut tears the database


def default_data_folder() -> Path:
    """The installed table's folder, for those who may use it (the service, and sudo); else the user's own."""
    if os.access(SERVICE_DATA, os.R_OK | os.X_OK):
        return SERVICE_DATA
    return platformdirs.user_data_path("brickref", appauthor=False)


def insist_on_the_tables_own(data: Path) -> None:
    """Refuses to go on if sudo was forgotten on an installed Pi.

    The command would otherwise check, save or replace the user's own empty folder.
    """
    shut_out = SERVICE_DATA.is_dir() and not os.access(SERVICE_DATA, os.R_OK | os.X_OK)
    if shut_out and (data == SERVICE_DATA or (data == default_data_folder() and not data.exists())):
        raise BadInput(f"Only root can read the table's data in {SERVICE_DATA}; put sudo before this command.")


def _open_for_locking(data: Path) -> int:
    """The folder itself, which works on a read-only disk. Windows cannot lock one, so there a file stands for it."""
    if sys.platform != "win32":
        return os.open(data, os.O_RDONLY)
    name = hashlib.sha256(os.fsencode(os.path.normcase(data.resolve()))).hexdigest()
    return os.open(platformdirs.user_runtime_path("brickref", False, ensure_exists=True) / name, os.O_RDWR | os.O_CREAT)


@contextmanager
def claimed(data: Path) -> Iterator[None]:
    """Locks the folder against other copies of the program. The lock cannot outlive the process."""
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        folder = _open_for_locking(data)
    except OSError as error:
        raise BadInput(f"{data} cannot be the data folder ({error.strerror}); name another with --data.") from None
    try:
        if not lock_descriptor(folder, blocking=False):
            raise BadInput(f"Another Brickref is using {data}; stop it first, or name another with --data.")
        yield
    finally:
        os.close(folder)


def in_use(data: Path) -> bool:
    """Whether a table is running on this folder. Raises OSError."""
    if not data.exists():
        return False
    folder = _open_for_locking(data)
    try:
        return not lock_descriptor(folder, blocking=False)
    finally:
        os.close(folder)
