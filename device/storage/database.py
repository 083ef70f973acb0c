"""table.db: the games as they stand, the steps that undo can take back, and the latest replies."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from brickref.device.files.data_folder import GAMES, SPARE
from brickref.device.parts import Reply
from brickref.device.storage import rows, states
from brickref.device.storage.states import VERSION
from brickref.game import games, new_table
from brickref.game.table.state import Past, Table

MOST_REPLIES = 2000

Result = TypeVar("Result")
log = logging.getLogger(__name__)

# A flipped bit can also change the type of a cell.
_DAMAGE = (sqlite3.Error, msgspec.MsgspecError, ValueError, LookupError, TypeError, AttributeError)


class Damaged(Exception):
    pass


class Newer(Exception):
    """A later Brickref wrote it."""


@dataclass(frozen=True)
class Saved:
    table: Table
    replies: tuple[Reply, ...] = ()
    whole: bool = True  # else the games are sound, but an undo step, a reply or the file around them is not
    version: int = VERSION  # of the database that it was read from


@dataclass(frozen=True)
class Found:
    """The best that a data folder holds, and the files there that are damaged."""

    saved: Saved | None
    damaged: tuple[Path, ...] = ()
    from_spare: bool = False

    @property
    def lost(self) -> bool:
        return self.saved is None and bool(self.damaged)


def find(data: Path) -> Found:
    """Reads the folder's database, or else its spare. It changes nothing, and raises `Newer`."""
    readable: dict[Path, Saved] = {}
    damaged = []
    for path in (data / GAMES, data / SPARE):
        try:
            if saved := read(path):
                readable[path] = saved
            elif path.exists() and (data / SPARE).exists():  # a spare is made only once something has been saved
                raise Damaged("it has been emptied")
        except Damaged as error:
            log.warning("%s is damaged: %s", path, error)
            damaged.append(path)
            continue
        if saved and not saved.whole:
            damaged.append(path)
        elif saved:
            break
    best = max(readable, key=lambda path: (readable[path].table.revision, readable[path].whole), default=None)
    return Found(readable[best] if best else None, tuple(damaged), from_spare=best == data / SPARE)


def read(path: Path) -> Saved | None:
    """Reads one database, or gives None if nothing was ever saved. It changes nothing; raises `Damaged` or `Newer`."""
    try:
        return _reading(path, _saved) if path.exists() else None
    except (OSError, *_DAMAGE) as error:
        raise Damaged(error) from error


def copy_of(path: Path) -> bytes:
    """The database as one file, with all that is still in its log. Raises sqlite3.Error."""
    return _reading(path, sqlite3.Connection.serialize)


def _reading(path: Path, job: Callable[[sqlite3.Connection], Result]) -> Result:
    def attempt(mode: str, *, alone: bool = False) -> Result:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as db:
            if alone:
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN")
            db.execute("PRAGMA user_version").fetchone()  # pins the moment that is read
            return job(db)

    try:
        return attempt("mode=ro")
    except sqlite3.OperationalError:
        # On a full or read-only disk SQLite cannot make the index file that it reads its log through. A reader
        # that has the database to itself keeps that index in memory. "immutable" needs none, but skips the log,
        # which after a power cut holds the latest commands.
        wal = path.with_name(f"{path.name}-wal")
        if wal.exists() and wal.stat().st_size:
            return attempt("mode=ro&vfs=unix-none", alone=True)
        return attempt("immutable=1")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _saved(db: sqlite3.Connection) -> Saved | None:
    db.text_factory = bytes
    if _version(db) > VERSION:
        raise Newer
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return None
    layout = rows.LAYOUTS[_version(db)]
    faults: list[Exception] = []

    def readable(sql: str, decode: Callable[..., Result]) -> list[Result]:
        """The rows that can be decoded. A damaged page of the file loses all the rows from there on."""
        found = []
        try:
            for row in db.execute(sql):
                try:
                    found.append(decode(*row))
                except _DAMAGE as error:
                    faults.append(error)
        except _DAMAGE as error:
            faults.append(error)
        return found

    intact = readable("PRAGMA quick_check", bytes) == [b"ok"]
    if (table := _present(db, layout)) is None:
        if not intact:
            raise Damaged("the games are gone")
        return None
    steps = readable(layout.past.sql, lambda *row: _step(layout.past.decode(*row)))
    replies = readable(layout.replies.sql, layout.replies.decode)
    past = tuple(step for step in reversed(steps) if step.revision <= table.revision)
    return Saved(replace(table, past=past), tuple(reversed(replies)), intact and not faults, _version(db))


def _present(db: sqlite3.Connection, layout: rows.Layout) -> Table | None:
    if (row := db.execute(layout.present.sql).fetchone()) is None:
        return None
    present = layout.present.decode(*row)
    table = new_table(seed=present.seed)
    unknown = {stored.game for stored in present.games} - games.GAMES.keys()
    return replace(
        table,
        revision=present.revision,
        front="home" if present.front in unknown else present.front,
        plate=replace(present.plate, seen=False),
        welcome=present.welcome,
        roster=present.roster,
        states=table.states | {stored.game: states.unpack(stored) for stored in present.games},
    )


def _step(step: rows.UndoStep) -> Past:
    return Past(step.revision, step.before.game, states.unpack(step.before))


def spare_of(table: Table, replies: Iterable[Reply]) -> bytes:
    """A database made afresh, so that no damage on the disk is copied. Raises `Damaged` if it would not open."""
    with closing(Database(None)) as fresh:
        fresh.write(table, replies)
        try:
            _present(fresh.db, rows.LAYOUTS[VERSION])
        except _DAMAGE as error:
            raise Damaged(error) from error
        return fresh.db.serialize()


class Database:
    """Open for writing, on one thread. Raises sqlite3.Error and OSError.

    A database of an earlier version counts as `empty`. The first write replaces all of it in one transaction, so
    after a power cut it is wholly of the old version or wholly of the new.
    """

    def __init__(self, path: Path | None) -> None:
        """With no `path` it is in memory."""
        if path:
            path.touch(mode=0o600)
        self.db = sqlite3.connect(path or ":memory:", timeout=1)
        try:
            self.db.execute("PRAGMA journal_mode = WAL")
            self.db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose the last commits in a power cut
            self.db.execute("PRAGMA secure_delete = ON")  # or a deleted player would live on in later backups
            self.empty = _version(self.db) != VERSION
            self._steps = set() if self.empty else {row[0] for row in self.db.execute("SELECT revision FROM past")}
        except sqlite3.Error:
            self.db.close()
            raise

    def write(self, table: Table, replies: Iterable[Reply] = ()) -> None:
        stored = tuple(states.pack(game, state) for game, state in table.states.items())
        present = rows.Present(
            table.seed, table.revision, table.front, table.plate, table.welcome, stored, table.roster
        )
        steps = {step.revision for step in table.past}
        new_steps = [
            (step.revision, *rows.encode(rows.UndoStep(step.revision, states.pack(step.game, step.state))))
            for step in table.past
            if step.revision not in self._steps
        ]
        with self.db as db:
            db.execute("BEGIN IMMEDIATE")
            if self.empty:
                self._make_tables()
            db.execute("REPLACE INTO present VALUES (1, ?, ?)", rows.encode(present))
            db.executemany("DELETE FROM past WHERE revision = ?", [(gone,) for gone in self._steps - steps])
            db.executemany("REPLACE INTO past VALUES (?, ?, ?)", new_steps)
            db.executemany("INSERT INTO replies (json, checksum) VALUES (?, ?)", map(rows.encode, replies))
            db.execute("DELETE FROM replies WHERE serial <= (SELECT max(serial) FROM replies) - ?", (MOST_REPLIES,))
        self._steps, self.empty = steps, False

    def _make_tables(self) -> None:
        for name, columns in rows.TABLES.items():
            self.db.execute(f"DROP TABLE IF EXISTS {name}")
            self.db.execute(f"CREATE TABLE {name} ({columns})")
        self.db.execute(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        self.db.close()
