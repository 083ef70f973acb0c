"""Where sound can come out of this computer, best first."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

CARDS = Path("/proc/asound")
SCREENS = Path("/sys/class/drm")
AUTO = "auto"


@dataclass(frozen=True)
class Output:
    """One place where sound can come out. With no `card`, SDL chooses."""

    card: str | None = None

    @property
    def is_television(self) -> bool:
        return "hdmi" in (self.card or "").lower()

    @property
    def environment(self) -> dict[str, str]:
        # A Pi's HDMI takes only IEC958 frames. `sysdefault` makes them, and `plughw` does not.
        return {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": f"sysdefault:CARD={self.card}"} if self.card else {}


def cards() -> list[str]:
    """The sound cards, best first: a plugged-in speaker, the television, then the Pi's jack, which may be unused."""
    playing = [card for card in sorted(CARDS.glob("card[0-9]*")) if any(card.glob("pcm*p"))]
    names = [name for card in playing if (name := _read(card / "id"))]
    return sorted(names, key=lambda name: (name == "Headphones", Output(name).is_television))


def outputs(wanted: str = AUTO) -> list[Output]:
    """The outputs to try, with the `wanted` card first while it is there."""
    if driver := os.environ.get("SDL_AUDIODRIVER"):
        return [] if driver == "dummy" else [Output()]
    found = cards()
    chosen = [Output(card) for card in found if card.casefold() == wanted.casefold()]
    return list(dict.fromkeys([*chosen, *([Output()] if _has_a_default() else []), *map(Output, found)]))


def plugged_in() -> list[str]:
    """A value that changes when a speaker or a television comes or goes. A USB speaker returns with a new address."""
    return [*cards(), *map(_read, sorted([*CARDS.glob("card*/usbbus"), *SCREENS.glob("*HDMI*/status")]))]


def _has_a_default() -> bool:
    """Whether a desktop's sound server chooses the output. Bare ALSA just takes the first card."""
    if sys.platform != "linux" or "PULSE_SERVER" in os.environ or "AUDIODEV" in os.environ:
        return True
    session = os.environ.get("XDG_RUNTIME_DIR")
    return bool(session) and any(os.access(f"{session}/{name}", os.W_OK) for name in ("pulse/native", "pipewire-0"))


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:  # unplugged just now
        return ""
