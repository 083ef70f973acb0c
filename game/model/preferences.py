"""The settings that can be changed from the screen or a phone."""

from typing import Annotated, Literal

from msgspec import Meta

from brickref.game.model.form import About, Option
from brickref.game.model.text import text, verbatim
from brickref.game.model.values import Frozen, Language

Distance = Literal["straight", "diagonals", "no_diagonals"]
Buzzer = Literal["active", "passive"]
VoiceLevel = Literal["off", "calls", "instructions"]
Speech = Literal["auto", "robot", "natural"]

_NAMES: dict[Language, str] = {"en": "English", "de": "Deutsch", "fr": "Français", "it": "Italiano"}
LANGUAGES = tuple(Option(code, verbatim(name)) for code, name in _NAMES.items())
_SOUNDS = (Option(False, text("on"), "🔔"), Option(True, text("quiet_mode"), "🔇"))
_VOLUME = About("voice_volume", "🔔", usual=(20, 40, 60, 80, 100), unit="voice_percent", step=10, cycles=True)


class Preferences(Frozen, frozen=True):
    """A field that is declared here is in settings.toml, the command `set` and the settings for grown-ups."""

    language: Annotated[Language, About("language", "💬", options=LANGUAGES)] = "en"
    quiet: Annotated[bool, About("sound", options=_SOUNDS, cycles=True)] = False
    distance: Annotated[Distance, About("distance", "📏", cycles=True)] = "straight"
    buzzer: Annotated[Buzzer, About("buzzer_kind", "🎵", prefix="buzzer", cycles=True)] = "active"
    home_assistant: Annotated[bool, About("home_assistant", "💡")] = False
    keep_models: Annotated[bool, About("keep_models", "🖼️")] = True
    keep_recordings: Annotated[bool, About("recordings_keep", "📷")] = False
    voice: Annotated[VoiceLevel, About("voice_says", "💬", prefix="voice", cycles=True)] = "instructions"
    volume: Annotated[int, Meta(ge=0, le=100), _VOLUME] = 80
    speech: Annotated[Speech, About("voice_speech", "🎵", prefix="voice", cycles=True)] = "auto"
