"""The screens that look after the table itself: the cameras, aiming, teaching, the check-up."""

from collections.abc import Callable

from brickref.game.games import GAMES
from brickref.game.model.commands import Back, Command, Go, Open
from brickref.game.model.events import Request
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.requests import (
    ForgetCorrections,
    ForgetTile,
    RenewJoinCode,
    RunChecks,
    SearchForWifi,
    ShutDown,
    UseCamera,
)
from brickref.game.model.status import taught_tile_name
from brickref.game.model.text import Text, text
from brickref.game.model.values import Colour
from brickref.game.table import settings_menu, table_test
from brickref.game.table.state import Table

DONE = Choice(text("done"), Back())
CAMERAS_SCENE = "cameras"  # while it is shown, every camera takes pictures
SCENE_MENU = "scene"  # while it is open, the camera follows all that is built on the plate


class Ask(Command, frozen=True):
    """Passes a request on to the device. Only a choice on the screen can hold one."""

    request: Request


def cameras(table: Table) -> Prompt:
    offers = table.status.cameras
    choices = (
        *(
            Choice(
                each.label,
                Ask(UseCamera(each.key)),
                note=text("camera_in_use") if each.in_use else None,
                photo=each.photo,
            )
            for each in offers
        ),
        Choice(text("without_camera"), Ask(UseCamera(None)), "🚫"),
    )
    if table.secret_in_play:
        return Prompt(text("which_camera"), detail=text("no_picture_now"), picture="📷", tap=DONE, hold=DONE)
    detail = text("which_camera_how" if offers else "which_camera_none")
    title, in_use = text("which_camera"), next((place for place, each in enumerate(offers) if each.in_use), 0)
    return Prompt(title, CAMERAS_SCENE, detail, "📷", choices=choices, first=in_use, spoken=(title,))


def aim(table: Table) -> Prompt:
    advice = table.status.advice
    if table.status.camera == "none":
        detail = text("aim_no_camera")
    elif advice is None:
        detail = text("aim_looking")
    else:
        detail = text("aim_fix" if advice else "aim_good")
    lines = tuple(text(f"aim_{code}") for code in advice or ())
    hold = settings_menu.CHOOSE_CAMERA if table.status.camera == "none" else DONE
    return Prompt(text("aim"), "camera", detail, "📷", lines=lines, tap=DONE, hold=hold, shows="live")


def _scene(table: Table) -> Prompt:
    """The plate, while the things on it are named on a phone."""
    done = Choice(text("done"), Go("home"))
    return Prompt(
        text("scene"), "range", text("scene_how"), "🏗️", tap=done, hold=done, awaits_press=False, shows="plate"
    )


def _phones(table: Table) -> Prompt:
    detail = text("phones_scan" if table.status.join_url else "phones_no_network")
    if table.status.join_url and table.status.wifi.own:
        detail = text("wifi_scan_both")
    renew = Choice(text("renew_code"), Open("renew_code"))
    return Prompt(text("phones"), "join", detail, "📱", tap=DONE, hold=renew)


def _network(table: Table) -> Prompt:
    """Its lines hold the broker's password, so `view` puts them in for the table's own screen alone."""
    search = Choice(text("wifi_search"), Ask(SearchForWifi()), stay=True)
    wifi = table.status.wifi
    detail = text("wifi_how_to_pick") if wifi.state else None
    return Prompt(text("network"), "network", detail, "🌐", tap=DONE, hold=search if wifi.can_search else DONE)


def _sure(question: str, picture: str, request: Request) -> Prompt:
    choices = (Choice(text(f"{question}_yes"), Ask(request), picture, "red"),)
    return Prompt(text(f"{question}_sure"), detail=text(f"{question}_note"), picture=picture, choices=choices)


def _faces() -> dict[str, tuple[str, Colour]]:
    return {name: (picture, colour) for game in GAMES.values() for name, picture, colour in game.faces}


def tile_name(name: str) -> Text:
    return text(f"tile_{name}") if name in _faces() else taught_tile_name(name)


def _teach(table: Table) -> Prompt:
    taught = table.status.taught
    spare = next(name for n in range(1, len(taught) + 2) if (name := f"tile {n}") not in taught)
    choices = [Choice(tile_name(name), Open("lesson", (name,)), *look) for name, look in _faces().items()]
    choices.append(Choice(text("teach_new"), Open("lesson", (spare,)), "✨", note=text("teach_new_note")))
    choices += [Choice(text("teach_forget", tile=tile_name(name)), Ask(ForgetTile(name)), "🗑️") for name in taught]
    return Prompt(text("teach_which"), detail=text("teach_why"), picture="🎲", choices=tuple(choices))


def _lesson(table: Table, name: str) -> Prompt:
    tile, lesson = tile_name(name), table.lesson
    if lesson is None or lesson.rolls < lesson.needed:
        detail = text("teach_no_camera" if table.status.camera == "none" else "teach_how")
        lines = (text("teach_progress", rolls=lesson.rolls, needed=lesson.needed),) if lesson else ()
        stop = Choice(text("cancel"), Back())
        title = text("teach_lesson", tile=tile)
        return Prompt(title, "camera", detail, "🎲", lines=lines, tap=stop, hold=stop, shows="live")
    if lesson.alike is None:
        return Prompt(text("teach_done", tile=tile), picture="🎉", tap=DONE, hold=DONE)
    return Prompt(
        text("teach_alike", tile=tile_name(lesson.alike)),
        detail=text("teach_alike_why"),
        picture="🤔",
        tap=Choice(text("teach_forget", tile=tile), Ask(ForgetTile(name))),
        hold=Choice(text("teach_keep"), Back()),
    )


def _checks(table: Table) -> Prompt:
    detail = None if table.status.checks else text("checking")
    again = Choice(text("check_again"), Ask(RunChecks()), stay=True)
    return Prompt(text("check_up"), "checks", detail, "🩺", tap=DONE, hold=again)


_MENUS: dict[str, Callable[[Table], Prompt]] = {
    "voice": settings_menu.voice,
    "grown_ups": settings_menu.for_grown_ups,
    "cameras": cameras,
    "aim": aim,
    SCENE_MENU: _scene,
    "teach": _teach,
    "phones": _phones,
    "checks": _checks,
    "recordings": settings_menu.recordings,
    "network": _network,
    "forget_corrections": lambda _: _sure("forget_corrections", "🗑️", ForgetCorrections()),
    "renew_code": lambda _: _sure("renew_code", "🔑", RenewJoinCode()),
    "shut_down": lambda _: _sure("shut_down", "🔌", ShutDown()),
}


def menu(table: Table, opened: Open) -> Prompt | None:
    if opened.menu == "settings":
        return settings_menu.settings(table, opened)
    if opened.menu == "test":
        return table_test.menu(table, opened)
    if opened.menu == "lesson":
        return _lesson(table, opened.about[0]) if opened.about else None
    return _MENUS[opened.menu](table) if opened.menu in _MENUS else None
