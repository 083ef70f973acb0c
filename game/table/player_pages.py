"""The players as screens and phones show them."""

from msgspec.structs import replace

from brickref.game.games import GAMES
from brickref.game.model.album import MOST_MODELS, Album
from brickref.game.model.ending import Exhibit
from brickref.game.model.form import Form, Option, form_of
from brickref.game.model.players import Player
from brickref.game.model.snapshot import PlayerPage, PlayerView
from brickref.game.model.standings import Seat
from brickref.game.model.text import text
from brickref.game.table.players import Details
from brickref.game.table.state import Table


def roster(table: Table) -> tuple[PlayerView, ...]:
    return tuple(_view(table, player) for player in table.roster.players)


def _view(table: Table, player: Player) -> PlayerView:
    playing = player.id in table.roster.party
    return PlayerView(player.id, player.name, player.animal, player.colour, player.portrait, player.level, playing)


def seats(table: Table) -> tuple[Seat, ...]:
    """The seats of the game in front, or else of the evening's party."""
    members = table.game.rules.cast(table.state(table.game)).members if table.game else ()
    badges = [member.badge for member in members] or table.roster.badges(player.name for player in table.party)
    return tuple(Seat(badge.name, badge.seat) for badge in badges)


def on_screen(table: Table) -> PlayerPage | None:
    opened = table.menus[-1] if table.menu == "player" else None
    return page(table, opened.about[0]) if opened and len(opened.about) == 1 else None


def page(table: Table, name: str) -> PlayerPage | None:
    if (player := table.roster.called(name)) is None:
        return None
    album, guys = player.album, _guys(table)
    games = (
        Exhibit(text(f"game_{game.name}"), text("games_played", count=count), game.picture, colour=game.colour)
        for game in GAMES.values()
        if (count := album.games.get(game.name))
    )
    return PlayerPage(
        _view(table, player),
        names=table.roster.names_of(player),
        games=tuple(games),
        records=tuple(Exhibit(best.label, picture=best.picture) for best in album.records),
        awards=tuple(replace(award, to=player.name, colour=player.colour) for award in album.awards),
        models=_models(album, _photos(table, player)),
        guys=tuple(Exhibit(guy.label, picture=guy.picture) for guy in guys if guy.value in player.guys),
        form=form(player, guys=guys),
    )


def has_only_a_name(table: Table, player: Player) -> bool:
    return not (player.has_belongings or _photos(table, player))


def _photos(table: Table, player: Player) -> tuple[Exhibit, ...]:
    offered = (game.rules.photos_of(table.state(game), player, table.context(game)) for game in GAMES.values())
    return tuple(photo for photos in offered for photo in photos)


def _models(album: Album, photos: tuple[Exhibit, ...]) -> tuple[Exhibit, ...]:
    """The album's models, and the photos that it lacks: those of an earlier release, or of a game left unfinished."""
    known = {model.photo for model in album.models}
    models = (*album.models, *(each for each in photos if each.photo not in known))
    return tuple(sorted(models, key=lambda model: model.photo is None)[:MOST_MODELS])


def form(player: Player, *keys: str, guys: tuple[Option, ...] = ()) -> Form:
    on_offer = {guy.value for guy in guys}
    theirs = tuple(guy for guy in player.guys if guy in on_offer)
    details = Details(player.name, player.animal, player.colour, player.level, theirs)
    return form_of(details, *keys, lists={"guys": guys}, command={"type": "change_player", "player": player.name})


def _guys(table: Table) -> tuple[Option, ...]:
    return tuple(guy for game in GAMES.values() for guy in game.rules.guys(table.state(game), table.context(game)))
