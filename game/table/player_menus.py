"""The menus about players: "Who is playing?", the list of players, and each one's page."""

from msgspec.structs import replace

from brickref.game.games import GAMES
from brickref.game.model import form_menu
from brickref.game.model.commands import Command, Open
from brickref.game.model.form import Values
from brickref.game.model.players import MASCOTS, Player
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text, verbatim
from brickref.game.table import player_pages
from brickref.game.table.home import Play
from brickref.game.table.players import ChangePlayer, DeletePlayer, Mark, Portray, SetParty
from brickref.game.table.state import Table

MOST_BY_NUMBER = 8  # more can join as guests
USUAL_NUMBER = 3
WHO = Choice(text("who_is_playing"), Open("who"), "👪")


def menu(table: Table, opened: Open) -> Prompt | None:
    match opened.menu, opened.about:
        case "who", ():
            return _who(table, None)
        case "who" | "who_again", (game,) if game in GAMES:
            return _who(table, Play(game, again=opened.menu == "who_again"))
        case "roster", ():
            pages = (_choice(player, Open("player", (player.name,))) for player in table.roster.players)
            return Prompt(text("the_players"), detail=text("whose_page"), picture="👪", choices=(*pages, WHO))
        case "player" | "portrait" | "delete_player", (name, *_) if player := table.roster.called(name):
            return {"player": _page, "portrait": _portrait, "delete_player": _delete}[opened.menu](
                table, player, opened
            )
    return None


def _choice(player: Player, command: Command) -> Choice:
    return Choice(verbatim(player.name), command, player.animal, player.colour, photo=player.portrait)


def _who(table: Table, then: Play | None) -> Prompt:
    """Asks who is playing. The last party is ticked already, so that it takes one press."""
    roster, fewest = table.roster, max(1, GAMES[then.game].rules.fewest_players if then else 1)

    def answer(names: tuple[str, ...]) -> Command:
        return replace(then, party=names) if then else SetParty(names)

    if not roster.players:
        counts = range(fewest, MOST_BY_NUMBER + 1)
        numbers = tuple(Choice(verbatim(count), answer(tuple(MASCOTS)[:count])) for count in counts)
        return Prompt(text("how_many_play"), "who", choices=numbers, first=max(0, USUAL_NUMBER - fewest))
    marked = tuple(player.name for player in roster.last_party) if table.marked is None else table.marked
    if len(marked) >= fewest:
        choices = [Choice(text("that_is_us"), answer(marked), "👍", "green")]
    else:
        choices = [Choice(text("players_needed", count=fewest - len(marked)), Mark(marked), "👪", "grey", stay=True)]
    if guest := next((name for name in roster.spare_mascots() if name not in marked), None):
        choices.append(Choice(text("a_guest"), Mark((*marked, guest)), "👋", stay=True))
    choices += (_tick(player, marked) for player in roster.including(marked).players)
    detail = text("listed", items=marked) if marked else None
    return Prompt(text("who_is_playing"), "who", detail, choices=tuple(choices))


def _tick(player: Player, marked: tuple[str, ...]) -> Choice:
    if player.name in marked:
        choice = _choice(player, Mark(tuple(name for name in marked if name != player.name)))
        return replace(choice, note=text("is_playing"), stay=True)
    choice = _choice(player, Mark((*marked, player.name)))
    return replace(choice, colour="grey", note=text("is_not_playing"), stay=True)


def _page(table: Table, player: Player, opened: Open) -> Prompt | None:
    def change(values: Values) -> Command:
        return ChangePlayer(player=player.name, **values)

    form, at = player_pages.form(player, "animal", "colour", "level"), Open("player", opened.about[:1])
    if opened != at:
        return form_menu.menu(form, change, at, opened)
    choices = [replace(choice, note=None) for choice in form_menu.choices(form, change, at)]
    if table.status.camera != "none" and table.game is None:
        choices.append(Choice(text("portrait"), Open("portrait", at.about), "📷"))
    if player_pages.has_only_a_name(table, player):  # more than a name is too much to lose to a child's press
        choices.append(Choice(text("delete_player"), Open("delete_player", at.about), "🗑️"))
    return Prompt(verbatim(player.name), "player", choices=tuple(choices), first=len(choices))


def _portrait(table: Table, player: Player, opened: Open) -> Prompt | None:
    if table.game:
        return None
    figures = table.plate.figures if table.plate.seen else ()
    choices = [
        Choice(text("portrait_of", figure=table.figure_numbers[figure.id]), Portray(player.name, figure.id), "📷")
        for figure in figures
    ]
    choices.append(Choice(text("keep_the_animal"), Portray(player.name, None), player.animal))
    return Prompt(text("portrait"), detail=text("portrait_how"), choices=tuple(choices), shows="plate")


def _delete(table: Table, player: Player, opened: Open) -> Prompt | None:
    if not player_pages.has_only_a_name(table, player):
        return None
    delete = Choice(text("delete_player"), DeletePlayer(player.name), "🗑️", "red")
    return Prompt(text("delete_player_sure", player=player.name), picture=player.animal, choices=(delete,), first=1)
