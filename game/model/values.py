"""The small values that every part of the game is made of."""

import hashlib
from typing import Annotated, Literal

import msgspec


class Frozen(msgspec.Struct, frozen=True):
    """Immutable, comparable and storable as JSON. To change a stored one, see `migration.py`."""


Language = Literal["en", "de", "fr", "it"]
Colour = Literal["red", "blue", "green", "yellow", "orange", "purple", "teal", "pink", "black", "white", "grey"]

# The nth player or side wears the nth colour on every screen.
PLAYER_COLOURS: tuple[Colour, ...] = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")

LONGEST_NAME = 60
# Anything that a person types to name something: not blank, and with no control characters.
Name = Annotated[
    str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME, pattern=r"\A(?=.*\S)[^\x00-\x1f\x7f-\x9f\ud800-\udfff]+\Z")
]

_Studs = Annotated[float, msgspec.Meta(ge=-500, le=500)]
Spot = tuple[_Studs, _Studs]  # in stud spacings from the plate's first corner


def public_id(*secrets: object) -> str:
    """An id that is always the same for the same `secrets`, and does not give them away."""
    return hashlib.sha256("/".join(map(str, secrets)).encode()).hexdigest()[:12]
