"""The screens of the first start: the language, a hello that must be heard, the camera, and one throw."""

from msgspec.structs import replace

from brickref.game.model.commands import Command
from brickref.game.model.preferences import LANGUAGES
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.requests import TryBuzzer
from brickref.game.model.table_test import face_of
from brickref.game.model.text import text
from brickref.game.model.values import Language
from brickref.game.table import set_up, settings_menu
from brickref.game.table.state import Table, WelcomeStep
from brickref.game.table.table_test import face_name, face_picture


class Welcome(Command, frozen=True):
    step: WelcomeStep | None
    language: Language | None = None


def prompt(table: Table) -> Prompt:
    if table.welcome == "language":
        return _language(table)
    if table.welcome == "hello":
        return _hello()
    if table.welcome == "unheard":
        return _unheard(table)
    if _has_a_choice_of_camera(table) and not table.status.camera_chosen:
        return set_up.cameras(table)
    return _throw(table)


def _has_a_choice_of_camera(table: Table) -> bool:
    """A laptop's only camera may well look at the family, while a Pi's was put there for the table."""
    return table.status.laptop or len(table.status.cameras) > 1


def _language(table: Table) -> Prompt:
    """It teaches the tap and the hold by using them."""
    silenced = table.preferences.quiet or table.preferences.voice == "off"
    choices = tuple(Choice(each.label, Welcome("aim" if silenced else "hello", each.value)) for each in LANGUAGES)
    present = [each.value for each in LANGUAGES].index(table.preferences.language)
    how = text("welcome_how_on_a_laptop" if table.status.laptop else "welcome_how")
    return Prompt(text("welcome_language"), detail=how, picture="👋", choices=choices, first=present)


def _hello() -> Prompt:
    choices = (
        Choice(text("heard"), Welcome("aim"), "👍", "green"),
        Choice(text("not_heard"), Welcome("unheard"), "🔇"),
    )
    return Prompt(text("can_you_hear_me"), picture="💬", choices=choices, spoken=(text("call_hello"),))


def _unheard(table: Table) -> Prompt:
    choices = (
        Choice(text("say_hello_again"), Welcome("hello"), "💬", "green"),
        *settings_menu.choices(table, "volume"),
        Choice(text("without_voice"), Welcome("aim"), "⏭️", note=text("all_is_on_the_screen")),
    )
    lines = ("turn_up_the_laptop",) if table.status.laptop else ("turn_up_the_speaker", "plug_in_a_speaker")
    return Prompt(text("find_the_sound"), picture="🔇", lines=tuple(map(text, lines)), choices=choices)


def _throw(table: Table) -> Prompt:
    """The view of the camera with its advice, and what it made of the last throw."""
    dice, has_camera = table.first_throw, table.status.camera != "none"
    faces = [face_of(die.tile) for die in dice if die.tile]
    read = bool(dice) and len(faces) == len(dice)
    done = Choice(text("lets_play"), Welcome(None), "👍", "green")
    if has_camera and not read:
        done = Choice(text("skip_the_throw"), Welcome(None), "⏭️")
    try_buzzer = Choice(text("try_buzzer"), set_up.Ask(TryBuzzer()), "🔔", stay=True)
    buzzer = () if table.status.laptop else (try_buzzer, *settings_menu.choices(table, "buzzer"))
    camera = (settings_menu.CHOOSE_CAMERA,) if _has_a_choice_of_camera(table) else ()
    aim = replace(set_up.aim(table), choices=(done, *camera, *buzzer), tap=None, hold=None)
    if not has_camera:
        return aim
    if read:
        title = text("test_i_see", face=tuple(map(face_name, faces)))
        return replace(aim, title=title, picture=face_picture(faces[0]), spoken=(title, text("lets_play")))
    title = text("first_throw_unsure" if dice else "first_throw")
    return replace(aim, title=title, picture="🤔" if dice else "🎲", spoken=(title,))
