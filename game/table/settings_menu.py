"""The Settings menu and the phones' form, both made from the declarations in `Preferences`."""

from msgspec.structs import replace

from brickref.game.model import form_menu
from brickref.game.model.commands import Open, Set
from brickref.game.model.form import Form, Values, field_of, form_of
from brickref.game.model.preferences import Preferences
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim
from brickref.game.table.state import Table

SETTINGS = Open("settings")
CHOOSE_CAMERA = Choice(text("choose_camera"), Open("cameras"), "📷")
VOICE = ("voice", "volume", "speech")
_PLACED = ("quiet", "language", "home_assistant", "keep_recordings", *VOICE)  # the others are for grown-ups
_FOR_PINS = ("buzzer",)
BAR_BLOCKS = 20


def form(table: Table, *keys: str) -> Form:
    """The form for these settings, or for all. A laptop's has none that are about the pins."""
    absent = _FOR_PINS if table.status.laptop else ()
    whole = form_of(table.preferences, *keys, command={"type": "set"})
    return replace(whole, fields=tuple(field for field in whole.fields if field.key not in absent))


def choices(table: Table, *keys: str) -> tuple[Choice, ...]:
    return form_menu.choices(form(table, *keys), _set, SETTINGS)


def _set(changes: Values) -> Set:
    return Set(**changes)


def settings(table: Table, opened: Open) -> Prompt | None:
    """The short page that children meet, or the menu of one setting."""
    if opened.about:
        return form_menu.menu(form(table), _set, SETTINGS, opened)
    offered = (
        *choices(table, "quiet"),
        _opener(table, "voice", "💬", "voice"),
        *choices(table, "language"),
        Choice(text("aim"), Open("aim"), "📷"),
        Choice(text("teach"), Open("teach"), "🎲"),
        Choice(text("test_my_table"), Open("test"), "🎯"),
        Choice(text("for_grown_ups"), Open("grown_ups"), "🔧"),
    )
    return Prompt(text("settings"), picture="⚙️", choices=offered)


def for_grown_ups(table: Table) -> Prompt:
    offered = (
        Choice(text("check_up"), Open("checks"), "🩺"),
        CHOOSE_CAMERA,
        *([Choice(text("forget_corrections"), Open("forget_corrections"), "🗑️")] if table.status.corrections else []),
        *choices(table, *(key for key in Preferences.__struct_fields__ if key not in _PLACED)),
        Choice(text("network"), Open("network"), "🌐"),
        *choices(table, "home_assistant"),
        _opener(table, "recordings", "💾", "keep_recordings"),
    )
    return Prompt(text("for_grown_ups"), picture="🔧", choices=offered)


def _opener(table: Table, menu: str, picture: str, key: str) -> Choice:
    """A choice that opens a menu, and shows the value of its main setting."""
    now = field_of(Preferences, key).said(getattr(table.preferences, key))
    return Choice(text(menu), Open(menu), picture, note=now)


def recordings(table: Table) -> Prompt:
    """The Recordings menu. A recording may show a secret, so phones get one only while this is open, between turns."""
    offer = text("recordings_not_now" if table.secret_in_play else "recordings_offered")
    switch = choices(table, "keep_recordings")
    return Prompt(text("recordings"), detail=text("recordings_what"), picture="📷", lines=(offer,), choices=switch)


def voice(table: Table) -> Prompt:
    detail = text("voice_is_quiet") if table.preferences.quiet else None
    return Prompt(text("voice"), detail=detail, picture="💬", lines=_download(table), choices=choices(table, *VOICE))


def _download(table: Table) -> tuple[Text, ...]:
    percent = table.status.voice_percent
    if table.preferences.speech != "natural":
        return (text("voice_needs_download"),)
    if percent == 100:
        return ()
    done = percent * BAR_BLOCKS // 100
    return text("voice_downloading", percent=percent), verbatim("█" * done + "░" * (BAR_BLOCKS - done))
