"""House rules as one readable TOML file. docs/families/house-rules.md describes it."""

import re
from typing import get_args

import tomlkit

from brickref.device.files.text import excerpt, is_name, nearest, plain, unknown
from brickref.device.files.toml_document import key_of
from brickref.device.files.toml_section import Section
from brickref.device.games.creationary.files import vocabulary
from brickref.game.games.creationary import house
from brickref.game.games.creationary.cards import LEVELS
from brickref.game.games.creationary.house import Appearance, HouseRules
from brickref.game.model.text import text
from brickref.game.model.values import Colour

VERSION = 1
SETTINGS = ("version", "name", "minutes", "clock_minutes", "rounds", "target", "guesses", "handicaps")
TABLES = ("points", "die", "categories")
COLOURS: dict[str, Colour] = {colour: colour for colour in get_args(Colour)}
TILES = tuple(dict.fromkeys((*house.BOX_DIE, *COLOURS, *house.NUMBER_TILES)))
MOST_A_CARD = 100
MOST_IN_A_MENU = 12  # handicaps or new categories
SLIP_OF_THE_PEN = 0.85  # a handicap this like one of ours is a misspelling, not the family's own
SHORTEST_GAME_MINUTES = 0.1


def read_house_rules(content: bytes, name: str) -> HouseRules:
    """Raises `Unreadable`. `name` stands in if the file gives none."""
    section, box = Section.read(content, VERSION), HouseRules()
    section.allow(SETTINGS + TABLES)
    points = section.section("points")
    points.allow((*LEVELS, "double"), belong_above=SETTINGS)
    easy, medium, hard = (points.whole(level, box.worth(level), 0, MOST_A_CARD) for level in LEVELS)
    target = section.whole("target", box.target, 0, house.MOST_POINTS)
    categories = _categories(section.section("categories"))
    die = _die(section.section("die"), categories)
    rules = HouseRules(
        name=section.name("name") or name,
        minutes=section.number("minutes", box.minutes, 0, house.MOST_MINUTES),
        clock_minutes=section.number("clock_minutes", box.clock_minutes, SHORTEST_GAME_MINUTES, house.MOST_MINUTES),
        rounds=section.whole("rounds", 0 if target else box.rounds, 0, house.MOST_ROUNDS),
        target=target,
        guesses=section.whole("guesses", box.guesses, 0, house.MOST_GUESSES),
        points=(easy, medium, hard),
        double=points.whole("double", box.double, 1, MOST_A_CARD),
        handicaps=_handicaps(section) or box.handicaps,
        die=die,
        new_categories={face: house.IDEAS[face] for face in die.values() if face in house.IDEAS} | categories,
    )
    if not rules.rounds and not rules.target:
        section.complain("rounds", text("house_never_ends"))
    if not any(rules.points):
        section.complain("points", text("house_never_scores"))
    section.finish()
    return rules


def _handicaps(section: Section) -> tuple[str, ...]:
    handicaps = []
    for typed in section.names("handicaps"):
        key = key_of(typed)
        if key not in house.HANDICAPS and nearest(key, house.HANDICAPS, SLIP_OF_THE_PEN):
            section.complain("handicaps", unknown("house_unknown_handicap", typed, list(house.HANDICAPS)))
        handicaps.append(key if key in house.HANDICAPS else typed)
    if len(handicaps) > MOST_IN_A_MENU:
        section.complain("handicaps", text("toml_too_many", most=MOST_IN_A_MENU))
    return tuple(dict.fromkeys(handicaps))


def _categories(section: Section) -> dict[str, Appearance]:
    categories = {}
    for number, key in enumerate(section, 1):
        name = key if key in house.IDEAS else section.spellings[key]
        if number > MOST_IN_A_MENU:
            section.complain(key, text("toml_too_many", most=MOST_IN_A_MENU))
            break
        if key in house.BOX_FACES or plain(name) in vocabulary.CATEGORIES or not key or not is_name(name):
            section.complain(key, text("house_category_name", name=excerpt(name)))
        elif key in SETTINGS:
            section.reject(key, (), belong_above=SETTINGS)
        else:
            categories[name] = _look(section.section(key), house.IDEAS.get(key, Appearance()))
    return categories


def _look(section: Section, usual: Appearance) -> Appearance:
    section.allow(("picture", "colour"), belong_above=SETTINGS)
    picture, colour = section.emoji("picture", usual.picture), section.name("colour") or usual.colour
    known = COLOURS.get(plain(colour).replace("gray", "grey"))
    if known is None:
        section.complain("colour", unknown("house_unknown_colour", colour, list(COLOURS)))
    return Appearance(picture, known or usual.colour)


def _die(section: Section, categories: dict[str, Appearance]) -> dict[str, str]:
    """A tile goes by its colour, or by what it means in the box."""
    known = [*house.BOX_FACES, *(house.IDEAS | categories)]
    faces = vocabulary.CATEGORIES | vocabulary.IDEAS | {plain(face): face for face in known}
    changes: dict[str, str] = {}
    for key in section:
        tile, typed = house.BOX_TILES.get(key, key.replace("_", " ")), section.name(key)
        if tile not in TILES and not re.fullmatch(r"tile \d{1,3}", tile):
            section.reject(key, (*TILES, "tile 1"), belong_above=SETTINGS)
        elif tile in changes:
            section.complain(key, text("toml_key_twice", key=tile))
        elif typed and plain(typed) not in faces:
            section.complain(key, unknown("house_unknown_face", typed, known))
        elif typed:
            changes[tile] = faces[plain(typed)]
    return house.BOX_DIE | changes


def write_house_rules(rules: HouseRules) -> bytes:
    """Every setting is written out and explained, so that the file can be edited without the manual."""
    document = tomlkit.document()
    document.add(tomlkit.comment("House rules for Creationary, for Brickref"))
    settings: list[tuple[str, str | float | list[str], str]] = [
        ("version", VERSION, "of this kind of file"),
        ("name", rules.name or "Our rules", "as the menus show it"),
        ("minutes", _neat(rules.minutes), "for one turn; 0 is no clock"),
        ("clock_minutes", _neat(rules.clock_minutes), "for a game against the clock"),
        ("rounds", rules.rounds, "0 plays on until the target is reached"),
        ("target", rules.target, "points that win at once; 0 is none"),
        ("guesses", rules.guesses, "each; 0 is as many as you like"),
        ("handicaps", list(rules.handicaps), "or write your own"),
    ]
    for key, value, why in settings:
        document[key] = tomlkit.item(value).comment(why)
    document["points"] = {**dict(zip(LEVELS, rules.points, strict=True)), "double": rules.double}
    document["die"] = tomlkit.item(rules.die).comment("what each tile means")
    if rules.new_categories:
        looks = rules.new_categories.items()
        document["categories"] = {name: {"picture": look.picture, "colour": look.colour} for name, look in looks}
    return tomlkit.dumps(document).encode()


def _neat(number: float) -> float:
    return int(number) if number == int(number) else number
