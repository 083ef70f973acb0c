"""The rules that a family may change. `HouseRules()` is the game as it comes in the box."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from brickref.game.model.form import About, Lists, Option
from brickref.game.model.players import Level
from brickref.game.model.status import Tile, taught_tile_name
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import LONGEST_NAME, Colour, Frozen

MOST_POINTS = 1000
MOST_OF_OUR_OWN = 12  # handicaps or new categories: as many as a menu holds

Minutes = Annotated[
    float,
    Meta(ge=0, le=600),
    About("setup_minutes", "⏰", usual=(1, 2, 3, 5, 0), zero="no_time_limit", unit="rule_minutes"),
]
ClockMinutes = Annotated[
    float,
    Meta(ge=0, le=600),
    About("setup_clock_minutes", "⏰", usual=(5, 10, 15), unit="rule_minutes", least=0.1),
]
Guesses = Annotated[
    int,
    Meta(ge=0, le=100),
    About("setup_guesses", "💡", usual=(0, 1, 2, 3), zero="rule_any_guesses", unit="rule_guesses"),
]
Rounds = Annotated[int, Meta(le=100), About("setup_rounds")]
Target = Annotated[int, Meta(le=MOST_POINTS), About("setup_target")]
_Worth = Annotated[int, Meta(ge=0, le=100)]


class Appearance(Frozen, frozen=True):
    """How a face of the die is shown. A word and a picture always stand beside its colour."""

    picture: Annotated[str, About(kind="emoji")] = "⭐"
    colour: Colour = "purple"


class Points(Frozen, frozen=True):
    easy: Annotated[_Worth, About("level_easy")] = 1
    medium: Annotated[_Worth, About("level_medium")] = 1
    hard: Annotated[_Worth, About("level_hard")] = 1
    double: Annotated[int, Meta(ge=1, le=100), About("setup_double")] = 2

    @property
    def of_cards(self) -> tuple[int, int, int]:
        return self.easy, self.medium, self.hard


CATEGORIES = {
    "nature": Appearance("🌳", "green"),
    "buildings": Appearance("🏠", "red"),
    "things": Appearance("🔧", "blue"),
    "vehicles": Appearance("🚗", "yellow"),
}
SPECIAL_FACES = {
    "choose": Appearance("❓", "black"),
    "double": Appearance("✌️", "orange"),
    "challenge": Appearance("💪", "black"),
}
BOX_FACES = CATEGORIES | SPECIAL_FACES

# New categories for a family that has no phone to type one on.
IDEAS = {"animals": Appearance("🐘", "teal"), "food": Appearance("🍕", "pink"), "fantasy": Appearance("🐉", "purple")}

# What each tile means. Both black tiles are here, so swapping Challenge onto the die needs no setting.
BOX_DIE = {
    "green": "nature",
    "red": "buildings",
    "blue": "things",
    "yellow": "vehicles",
    "question": "choose",
    "orange": "double",
    "black": "challenge",
}
BOX_TILES = {face: tile for tile, face in BOX_DIE.items()}
NUMBER_TILES = ("1", "2", "3", "4", "5", "6")

HARDER_CARD = "harder_card"
HANDICAPS = {"one_hand": "✋", "eyes_closed": "🙈", "one_colour": "🎨", HARDER_CARD: "🧗"}


_Handicap = Annotated[str, About(among="handicaps")]
_Die = dict[Annotated[str, About(among="tiles")], Annotated[str, About(among="faces")]]


class HouseRules(Frozen, frozen=True):
    """A field that is declared here is in the file, the button's menu and the phone's form."""

    name: Annotated[str | None, About("setup_name", least=1, most=LONGEST_NAME)] = None
    minutes: Minutes = 3
    clock_minutes: ClockMinutes = 10
    rounds: Annotated[Rounds, Meta(ge=0), About(zero="off")] = 1
    target: Annotated[Target, Meta(ge=0), About(zero="off")] = 0
    guesses: Guesses = 0
    points: Annotated[Points, About("setup_points", "⭐")] = Points()
    die: Annotated[_Die, About("setup_die", "🎲", "which_face_for_tile")] = field(default_factory=BOX_DIE.copy)
    handicaps: Annotated[tuple[_Handicap, ...], About("setup_handicaps", "💪", least=1, most=MOST_OF_OUR_OWN)] = tuple(
        HANDICAPS
    )
    new_categories: Annotated[dict[str, Appearance], About("setup_category", most=MOST_OF_OUR_OWN)] = field(
        default_factory=dict, name="categories"
    )

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.die.values()))

    @property
    def categories(self) -> tuple[str, ...]:
        """What there is to choose from."""
        on_die = [face for face in self.faces if face in CATEGORIES]
        return (*on_die, *self.new_categories) or tuple(CATEGORIES)

    def look(self, face: str) -> Appearance:
        return (BOX_FACES | self.new_categories).get(face, Appearance())

    def worth(self, level: Level) -> int:
        return int(getattr(self.points, level))

    def face_of(self, tile: Tile) -> str | None:
        if tile.value is not None:
            return self.die.get(str(tile.value))
        name = "question" if tile.colour == "black" and tile.printed else (tile.colour or "").casefold()
        return self.die.get(BOX_TILES.get(name, name))  # a tile that was taught anew goes by its name in the box


def face_name(face: str) -> Text:
    return text(f"face_{face}") if face in BOX_FACES | IDEAS else verbatim(face)


def tile_name(tile: str) -> Text:
    if tile in NUMBER_TILES:
        return text("the_dots_tile", count=int(tile))
    return text(f"the_{tile}_tile") if tile in BOX_DIE else taught_tile_name(tile)


def handicap_name(handicap: str) -> Text:
    return text(f"handicap_{handicap}") if handicap in HANDICAPS else verbatim(handicap)


def level_name(level: Level) -> Text:
    return text(f"level_{level}")


def lists(rules: HouseRules, taught: Iterable[str]) -> Lists:
    """What there is to pick from when these rules are changed. `taught` are the tiles that the camera has learnt."""
    looks = replace(rules, new_categories=IDEAS | rules.new_categories)
    tiles = (*rules.die, *(name.casefold() for name in taught if name not in BOX_TILES))
    return {
        "handicaps": [Option(each, handicap_name(each)) for each in dict.fromkeys((*HANDICAPS, *rules.handicaps))],
        "tiles": [
            Option(tile, tile_name(tile), colour=BOX_FACES[BOX_DIE[tile]].colour if tile in BOX_DIE else None)
            for tile in dict.fromkeys(tiles)
        ],
        "faces": [
            Option(face, face_name(face), looks.look(face).picture, colour=looks.look(face).colour)
            for face in BOX_FACES | looks.new_categories
        ],
    }


def time_words(minutes: float) -> Text:
    if minutes == 0:
        return text("no_time_limit")
    if minutes == int(minutes):
        return text("rule_minutes", count=int(minutes))
    return text("rule_seconds", count=round(minutes * 60))


def ending_words(rounds: int, target: int) -> Text:
    if rounds and target:
        return text("rule_rounds_or_target", count=rounds, target=target)
    return text("rule_target", count=target) if target else text("rule_rounds", count=rounds)


def guess_words(guesses: int) -> Text:
    return text("rule_guesses", count=guesses) if guesses else text("rule_any_guesses")


def point_words(points: Points) -> Text:
    easy, medium, hard = points.of_cards
    if easy == medium == hard:
        return text("rule_same_points", count=easy)
    return text("rule_points", easy=easy, medium=medium, hard=hard)


def differences(rules: HouseRules, *, against_clock: bool) -> tuple[Text, ...]:
    """All that is not as in the box, and that matters in this mode."""
    box, found = HouseRules(), []
    if not against_clock:
        if rules.minutes != box.minutes:
            time = time_words(rules.minutes)
            found.append(text("rule_turn_time", time=time) if rules.minutes else time)
        if (rules.rounds, rules.target) != (box.rounds, box.target):
            found.append(ending_words(rules.rounds, rules.target))
        if rules.points.of_cards != box.points.of_cards:
            found.append(point_words(rules.points))
        if rules.points.double != box.points.double:
            found.append(text("rule_double", times=rules.points.double))
    if rules.guesses != box.guesses:
        found.append(guess_words(rules.guesses))
    if set(rules.handicaps) != set(box.handicaps):
        found.append(text("rule_handicaps", handicaps=tuple(map(handicap_name, rules.handicaps))))
    found += [
        text("rule_tile", tile=tile_name(tile), face=face_name(face))
        for tile, face in rules.die.items()
        if BOX_DIE.get(tile) != face
    ]
    found += [
        text("rule_category", category=face_name(name)) for name in rules.new_categories if name not in rules.faces
    ]
    return tuple(found)
