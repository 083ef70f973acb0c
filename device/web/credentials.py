"""phones.json: the join code, which phone has which seat, and which phones are approved."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from brickref.device.files.disk import write_safely
from brickref.game.model.text import Text, text

VERSION = 2
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that can be mistaken for another
CODE_LENGTH = 8
MOST_SEATS = 64  # players of earlier games keep theirs, until there are this many
MOST_APPROVED = 32  # one more takes the place of the oldest


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    code: Annotated[str, msgspec.Meta(pattern=rf"\A[0-9A-Z]{{{CODE_LENGTH},}}\Z")]
    seats: dict[str, str] = {}  # each seat's id, and the hash of its phone's token
    approved: list[str] = []  # the hashes of those phones' tokens; version 1 had none


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Credentials:
    """The contents of phones.json. It never raises: with a bad disk it carries on in memory, and `problems` says so."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unsaved = self._was_damaged = self._newer = False
        self._stored = _Stored(VERSION, new_code())
        try:
            content = path.read_bytes()
            self._newer = msgspec.json.decode(content, type=_Versioned).version > VERSION
            if not self._newer:
                self._stored = replace(msgspec.json.decode(content, type=_Stored), version=VERSION)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            self._was_damaged = not isinstance(error, FileNotFoundError | NotADirectoryError)
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
            self._save()

    @property
    def code(self) -> str:
        return self._stored.code

    @property
    def problems(self) -> tuple[Text, ...]:
        if self._newer:
            return (text("phones_newer"),)
        if self._unsaved:
            return (text("phones_not_saved"),)
        return (text("phones_file_damaged"),) if self._was_damaged else ()

    def admits(self, code: str) -> bool:
        admitted = secrets.compare_digest(code.upper().encode(errors="replace"), self.code.encode())
        if admitted:
            self._was_damaged = False  # someone has the new code, so the advice has been followed
        return admitted

    def renew(self) -> None:
        """A new join code. It also withdraws every approval."""
        self._stored.code = new_code()
        self._keep_approved([])

    @property
    def approved_count(self) -> int:
        return len(self._stored.approved)

    def is_approved(self, token: str) -> bool:
        return _hash(token) in self._stored.approved

    def approve(self, *, replacing: str) -> str:
        """Approves a phone. Returns the token by which it is known from now on."""
        token = secrets.token_urlsafe(24)
        self._stored.approved = [*self._approved_but(replacing), _hash(token)][-MOST_APPROVED:]
        self._save()
        return token

    def withdraw(self, token: str) -> None:
        self._keep_approved(self._approved_but(token))

    def withdraw_all_but(self, token: str) -> None:
        self._keep_approved([held for held in self._stored.approved if held == _hash(token)])

    def _approved_but(self, token: str) -> list[str]:
        return [held for held in self._stored.approved if held != _hash(token)]

    def _keep_approved(self, approved: list[str]) -> None:
        self._stored.approved = approved
        self._save()
        if self._unsaved:
            # Otherwise a restart would let in again whoever the family wanted to shut out.
            with suppress(OSError):
                self._path.unlink()

    def is_taken(self, seat: str) -> bool:
        return seat in self._stored.seats

    def seat_of(self, token: str) -> str | None:
        hashed = _hash(token)
        return next((seat for seat, holder in self._stored.seats.items() if holder == hashed), None)

    def take(self, seat: str, *, leaving: str | None) -> str:
        """Gives the seat to a phone, and returns its token. Whoever had the seat loses it."""
        token = secrets.token_urlsafe(24)
        others = [held for held in self._stored.seats.items() if held[0] not in (seat, leaving)]
        self._stored.seats = dict([*others, (seat, _hash(token))][-MOST_SEATS:])
        self._save()
        return token

    def free(self, seat: str) -> None:
        del self._stored.seats[seat]
        self._save()

    def retry_saving(self) -> None:
        if self._unsaved:
            self._save()

    def _save(self) -> None:
        if self._newer:
            return
        try:
            write_safely(self._path, msgspec.json.encode(self._stored))
        except OSError:
            self._unsaved = True
        else:
            self._unsaved = False
