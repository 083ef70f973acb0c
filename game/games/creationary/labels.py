"""Names, pictures and colours that several prompts share."""

from brickref.game.games.creationary.commands import MODES, SetLevel
from brickref.game.games.creationary.house import time_words
from brickref.game.games.creationary.state import EVERYONE, Mode, Record, Setup
from brickref.game.model.commands import Command, Open
from brickref.game.model.form import Option
from brickref.game.model.players import LEVEL, LEVELS, Roster
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import PLAYER_COLOURS, Colour


def mode_option(mode: Mode) -> Option:
    return MODES[mode - 1]


def mode_name(mode: Mode) -> Text:
    return mode_option(mode).label


def colour_of(name: str, setup: Setup) -> Colour | None:
    """The colour of a player or a team. A player in a team has the team's."""
    if (team := setup.side_of(name)) in setup.teams:
        return PLAYER_COLOURS[setup.sides.index(team)]
    return setup.badges[name].colour if name in setup.badges else None


def look_of(name: str, setup: Setup) -> tuple[str | None, str | None]:
    """A player's animal and portrait. A team has neither."""
    badge = setup.badges.get(name)
    return (badge.animal, badge.portrait) if badge else (None, None)


def side_label(name: str, setup: Setup) -> Text:
    return text("all_of_you") if name == EVERYONE and name not in setup.players else verbatim(name)


def with_team(player: str, setup: Setup) -> str | Text:
    team = setup.side_of(player) if setup.teams else player
    return player if team == player else text("player_of_team", player=player, team=team)


def name_choice(name: str, setup: Setup, command: Command, note: Text | None = None) -> Choice:
    animal, portrait = look_of(name, setup)
    return Choice(side_label(name, setup), command, animal, colour_of(name, setup), note, photo=portrait)


def newcomer_choice(name: str, roster: Roster, command: Command) -> Choice:
    player = roster.called(name) or roster.newcomer(name)
    return Choice(verbatim(name), command, player.animal, photo=player.portrait)


def opener(code: str, picture: str, menu: str, *about: str, note: Text | None = None) -> Choice:
    return Choice(text(code), Open(menu, about), picture, note=note)


def level_menu(setup: Setup, player: str) -> Prompt:
    choices = tuple(Choice(each.label, SetLevel(player, each.value), each.picture) for each in LEVEL.options)
    return Prompt(text("which_level", player=player), choices=choices, first=LEVELS.index(setup.level_of(player)))


def record_words(record: Record) -> Text:
    return text("house_record", time=time_words(record.seconds / 60), count=record.cards, players=record.players)
