"""Makes up the login of the table's own network, and checks one that a parent has typed."""

import re
import secrets

from brickref.device.wifi.messages import Login, Refusal, Security

MOST_NAME_BYTES = 32
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


def new_login() -> Login:
    """The digits tell two tables in one house apart."""
    password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    return Login(f"Brickref-{secrets.randbelow(9000) + 1000}", password)


def is_name(name: str) -> bool:
    return 0 < len(name.encode()) <= MOST_NAME_BYTES and "\0" not in name


def password_fault(password: str, security: Security) -> Refusal | None:
    """Why no network of this kind could have this password, if that is so."""
    if security == "unsupported":
        return "unsupported"
    size = len(password.encode())
    fits = {
        "open": True,
        "wpa2": 8 <= size <= 63 or re.fullmatch(r"[0-9a-fA-F]{64}", password),
        "wpa3": 0 < size <= 128,
    }
    return None if fits[security] and "\0" not in password else "bad_password"
