"""House rules as one readable TOML file. docs/families/house-rules.md describes it."""

import re
from typing import get_args

import tomlkit
from msgspec.structs import replace

from brickref.device.files.text import excerpt, is_name, nearest, plain, unknown
from brickref.device.files.toml_document import key_of
from brickref.device.files.toml_form import fill
from brickref.device.files.toml_section import Section
from brickref.device.games.creationary.files import vocabulary
from brickref.device.i18n import Words
from brickref.game.games.creationary import house
from brickref.game.games.creationary.house import MOST_OF_OUR_OWN, Appearance, HouseRules
from brickref.game.model.form import as_json, fields
from brickref.game.model.text import text
from brickref.game.model.values import Colour

VERSION = 1
KEYS = ("version", *HouseRules.__struct_encode_fields__)
TILES = tuple(dict.fromkeys((*house.BOX_DIE, *get_args(Colour), *house.NUMBER_TILES)))
SLIP_OF_THE_PEN = 0.85  # a handicap this like one of ours is a misspelling, not the family's own


def read_house_rules(content: bytes, name: str) -> HouseRules:
    """Reads house rules, or raises `Unreadable`. `name` is used if the file gives none."""
    section = Section.read(content, VERSION)
    rules = fill(section, HouseRules(name), also=("version", "handicaps", "die", "categories"), belong_above=KEYS)
    categories = _categories(section.section("categories"))
    die = _die(section.section("die"), categories)
    rules = replace(
        rules,
        rounds=0 if rules.target and "rounds" not in section.spellings else rules.rounds,
        handicaps=_handicaps(section) or rules.handicaps,
        die=die,
        new_categories={face: house.IDEAS[face] for face in die.values() if face in house.IDEAS} | categories,
    )
    if not rules.rounds and not rules.target:
        section.complain("rounds", text("house_never_ends"))
    if not any(rules.points.of_cards):
        section.complain("points", text("house_never_scores"))
    section.finish()
    return rules


def _handicaps(section: Section) -> tuple[str, ...]:
    """Ours by their keys, and the family's own in their words."""
    handicaps = []
    for typed in section.names("handicaps"):
        key = key_of(typed)
        if key not in house.HANDICAPS and nearest(key, house.HANDICAPS, SLIP_OF_THE_PEN):
            section.complain("handicaps", unknown("house_unknown_handicap", typed, list(house.HANDICAPS)))
        handicaps.append(key if key in house.HANDICAPS else typed)
    if len(handicaps) > MOST_OF_OUR_OWN:
        section.complain("handicaps", text("toml_too_many", most=MOST_OF_OUR_OWN))
    return tuple(dict.fromkeys(handicaps))


def _categories(section: Section) -> dict[str, Appearance]:
    categories = {}
    for number, key in enumerate(section, 1):
        name = key if key in house.IDEAS else section.spellings[key]
        if number > MOST_OF_OUR_OWN:
            section.complain(key, text("toml_too_many", most=MOST_OF_OUR_OWN))
            break
        if key in house.BOX_FACES or plain(name) in vocabulary.CATEGORIES or not key or not is_name(name):
            section.complain(key, text("house_category_name", name=excerpt(name)))
        elif key in KEYS and not isinstance(section.value(key), dict):
            section.reject(key, (), belong_above=KEYS)
        else:
            categories[name] = fill(section.section(key), house.IDEAS.get(key, Appearance()), belong_above=KEYS)
    return categories


def _die(section: Section, categories: dict[str, Appearance]) -> dict[str, str]:
    """Reads what each tile means. A tile is named by its colour, or by what it means in the box."""
    known = [*house.BOX_FACES, *(house.IDEAS | categories)]
    faces = vocabulary.CATEGORIES | vocabulary.IDEAS | {plain(face): face for face in known}
    changes: dict[str, str] = {}
    for key in section:
        tile, typed = house.BOX_TILES.get(key, key.replace("_", " ")), section.name(key)
        if tile not in TILES and not re.fullmatch(r"tile \d{1,3}", tile):
            section.reject(key, (*TILES, "tile 1"), belong_above=KEYS)
        elif tile in changes:
            section.complain(key, text("toml_key_twice", key=tile))
        elif typed and plain(typed) not in faces:
            section.complain(key, unknown("house_unknown_face", typed, known))
        elif typed:
            changes[tile] = faces[plain(typed)]
    return house.BOX_DIE | changes


def write_house_rules(rules: HouseRules) -> bytes:
    """Every setting is written out with its label, so that the file can be edited without the manual."""
    document, say = tomlkit.document(), Words().say
    document.add(tomlkit.comment("House rules for Creationary, for Brickref"))
    document["version"] = VERSION
    values = as_json(replace(rules, name=rules.name or "Our rules"))
    for field in fields(HouseRules):
        if (value := values[field.key]) != {}:
            whole = isinstance(value, float) and value.is_integer()
            zero = f". 0: {say(field.zero)}" if field.zero else ""
            document[str(field.key)] = tomlkit.item(int(value) if whole else value).comment(say(field.label) + zero)
    return tomlkit.dumps(document).encode()
