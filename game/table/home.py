"""The first screen: it greets the players, and leads with the game that they played last."""

from brickref.game.games import FREE_PLAY, GAMES
from brickref.game.model.commands import Command, Go, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Game
from brickref.game.model.text import text
from brickref.game.table.state import Table

HOME = Open("home")  # as a menu, it lies over a game that is not under way
PHONES = Choice(text("phones"), Open("phones"), "📱", "purple")
SETTINGS = Choice(text("settings"), Open("settings"), "⚙️", "teal")
MOST_GREETED = 4


class Play(Command, frozen=True):
    """A game was picked on the first screen, perhaps with the answer to "Who is playing?".

    With `again`, its `Rules.sequel` is taken at once.
    """

    game: str
    again: bool = False
    party: tuple[str, ...] = ()


def prompt(table: Table) -> Prompt:
    last = GAMES.get(table.roster.last_game or "")
    choices = (
        *([_lead(table, last)] if last else []),
        *(_game(table, game) for game in GAMES.values()),
        Choice(text("the_players"), Open("roster" if table.roster.players else "who"), "👪", "pink"),
        PHONES,
        SETTINGS,
        *([] if table.status.laptop else [Choice(text("shut_down"), Open("shut_down"), "🔌", "grey")]),
    )
    names = tuple(player.name for player in table.roster.last_party)
    if not names:
        return Prompt(text("home"), "home", choices=choices)
    hello = text("hello_players", players=names) if len(names) <= MOST_GREETED else text("hello_everyone")
    return Prompt(hello, "home", text("home"), choices=choices, spoken=() if table.party_known else (hello,))


def _game(table: Table, game: Game) -> Choice:
    note = text("just_throw") if game is FREE_PLAY and table.status.camera != "none" else None
    note = text("game_under_way") if game.rules.under_way(table.state(game)) else note
    return Choice(text(f"game_{game.name}"), _play(table, game, again=False), game.picture, game.colour, note)


def _lead(table: Table, game: Game) -> Choice:
    state = table.state(game)
    code = "carry_on" if game.rules.under_way(state) else "play_it_again"
    plain = Choice(text(code), Go(game.name), note=text(f"game_{game.name}"))
    lead = game.rules.sequel(state, table.context(game)) or plain
    return Choice(lead.label, _play(table, game, again=True), game.picture, "yellow", lead.note)


def _play(table: Table, game: Game, *, again: bool) -> Command:
    """The command that opens a game. It first asks who is playing, unless that is known or the game is under way."""
    if game.rules.under_way(table.state(game)):
        return Go(game.name)
    if game.rules.fewest_players > len(table.party):
        return Open("who_again" if again else "who", (game.name,))
    return Play(game.name, again)
