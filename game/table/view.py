"""`view`: the table as one viewer may see it. Beside it, what the camera should be doing."""

from typing import Any

from msgspec.structs import replace

from brickref.game.games import GAMES, snapshot_type
from brickref.game.model.camera import CameraOrders
from brickref.game.model.commands import Open
from brickref.game.model.form import Form
from brickref.game.model.plate import Map
from brickref.game.model.rules import PUBLIC, Viewer
from brickref.game.model.snapshot import ChoiceView, PromptView, Snapshot
from brickref.game.model.standings import Secret, Shortcut, Standing
from brickref.game.model.text import text
from brickref.game.table import idle, player_pages, prompts, range_finder, settings_menu, table_test
from brickref.game.table.range_finder import RangeFinder
from brickref.game.table.set_up import CAMERAS_SCENE, SCENE_MENU
from brickref.game.table.state import Table


def view(table: Table, viewer: Viewer = PUBLIC) -> Snapshot:
    """The snapshot for one viewer. The public one holds no secret word, join code, seed or order of a pile."""
    game = table.game
    standing = _standing(table, viewer)
    shortcuts = game.rules.shortcuts(table.state(game), table.context(game)) if game else ()
    shortcuts = (prompts.TO_THE_DICE,) if game and table.measuring else shortcuts
    # A phone can prepare one game while another is being played.
    games = [each for each in GAMES.values() if each is game or viewer.kind == "phone"]
    own_views: dict[str, Any] = {
        each.name: each.rules.view(table.state(each), viewer, table.context(each)) for each in games
    }
    unsure = table.question is not None and not table.question.early and table.status.camera == "waiting"
    return snapshot_type()(
        revision=table.revision,
        prompt=_prompt(table, viewer),
        language=table.preferences.language,
        quiet=table.preferences.quiet,
        distance=table.preferences.distance,
        game=game.name if game else None,
        players=standing.players,
        player=standing.player,
        category=standing.category,
        scores=standing.scores,
        winners=standing.winners,
        timer=replace(standing.clock, remaining_s=round(standing.clock.remaining_s, 3)),
        can_undo=bool(table.running_test.answers.throws) if table.running_test else table.can_undo,
        camera="not_sure" if unsure else table.status.camera,
        problems=tuple(problem for problems in table.status.problems.values() for problem in problems),
        checks=table.status.checks if table.menus[-1:] == (Open("checks"),) else (),
        knock=table.knock.player if table.knock else None,
        approval_asked=table.knock is not None and table.knock.player is None,
        asleep=idle.asleep(table),
        slides=idle.slides(table),
        map=_map(table, standing),
        secrets=standing.secrets,
        join_url=(table.status.join_url or None) if viewer.kind == "table" else None,
        sides=standing.sides,
        up=standing.up,
        seats=player_pages.seats(table),
        ending=idle.with_spotlight(table, standing.ending),
        games=prompts.games(table),
        shortcuts=tuple(map(Shortcut.of, shortcuts)),
        fixes=game.rules.fixes(table.state(game), table.context(game)) if game and not table.measuring else (),
        keep_recordings=table.preferences.keep_recordings,
        recordings_offered=table.menu == "recordings" and not table.secret_in_play,
        voice=table.preferences.voice,
        volume=table.preferences.volume,
        speech=table.preferences.speech,
        voice_percent=table.status.voice_percent,
        laptop=table.status.laptop,
        forms=_forms(table) if viewer.kind == "phone" else {},
        roster=player_pages.roster(table),
        player_page=player_pages.on_screen(table),
        table_test=table_test.progress(table),
        **own_views,
    )


def secrets(table: Table, viewer: Viewer) -> tuple[Secret, ...]:
    """The secrets that this viewer may see. Nothing else differs between two seats' snapshots."""
    return _standing(table, viewer).secrets


def camera_orders(table: Table, public: Snapshot) -> CameraOrders:
    shows = None if public.asleep else public.prompt.shows
    game = None if table.teaching else table.game
    dice = game.rules.awaited(table.state(game)) if game else None
    has_map = shows == "plate" or (public.game is not None and public.map is not None and not table.in_free_play)
    return CameraOrders(
        live=shows == "live",
        plate=has_map and not public.asleep and not table.secret_just_left,  # the card may be held over the plate
        models=game is not None and game.rules.awaits_models(table.state(game), table.context(game)),
        structures=has_map
        or table.menu == SCENE_MENU
        or bool(game and game.rules.awaits_structures(table.state(game), table.context(game))),
        aim=shows == "live" and table.aiming,
        survey=public.prompt.scene == CAMERAS_SCENE and not public.asleep,
        tiles=game.rules.tiles(table.state(game)) if game else None,
        awaited=replace(dice, due=game.rules.awaits_roll(table.state(game))) if game and dice else None,
        figures=game.rules.awaited_figures(table.state(game), table.context(game)) if game else None,
        figures_seen=len(table.plate.figures),
        teach=table.teaching,
        misreads=tuple(step.misread for step in table.misreads),
        test=table.running_test.answers.die if table.running_test else None,
        record=table.preferences.keep_recordings,
    )


def _forms(table: Table) -> dict[str, Form]:
    offered = (game.rules.forms(table.state(game), table.context(game)) for game in GAMES.values())
    return {"settings": settings_menu.form(table)} | {name: form for forms in offered for name, form in forms.items()}


def _standing(table: Table, viewer: Viewer) -> Standing:
    game = table.game
    return game.rules.standing(table.state(game), viewer, table.context(game)) if game else Standing()


def _prompt(table: Table, viewer: Viewer) -> PromptView:
    prompt = prompts.prompt(table)
    if prompt.shows == "live" and table.secret_in_play:
        prompt = replace(prompt, scene="menu", shows=None, detail=text("no_picture_now"), lines=())
    elif (table.game is None or table.in_free_play) and prompt.shows and table.secret_in_play:
        prompt = replace(prompt, shows=None)  # the range finder is only a tap away from the turn that is set aside
    cursor = prompts.cursor(table, prompt)
    tap, hold = (choice.label if choice else None for choice in (prompt.tap, prompt.hold))
    if prompt.choices:
        tap, hold = text("next"), prompt.choices[cursor].label
    lines = prompt.lines
    if table.menu == "network":
        lines = table.status.logins if viewer.kind == "table" else (text("see_the_table"),)
    return PromptView(
        title=prompt.title,
        scene=prompt.scene,
        detail=prompt.detail,
        picture=prompt.picture,
        colour=prompt.colour,
        lines=lines,
        choices=tuple(
            ChoiceView(each.label, each.picture, each.colour, each.note, each.photo) for each in prompt.choices
        ),
        cursor=cursor,
        tap=tap,
        hold=hold,
        awaits_press=prompt.awaits_press or table.knock is not None,
        shows=prompt.shows,
        can_go_back=bool(table.menus or table.question),
        spoken=prompt.spoken,
        exhibit=prompt.exhibit,
    )


def _map(table: Table, standing: Standing) -> Map | None:
    rule = table.preferences.distance
    if table.menu == SCENE_MENU:
        return replace(range_finder.draw(RangeFinder(), table.plate, table.figure_numbers, rule), ranges=())
    if table.game is None or table.in_free_play:
        return range_finder.draw(table.finder, table.plate, table.figure_numbers, rule)
    if standing.map is None:
        return None
    ranges, flags = range_finder.ruler_marks(table.finder, rule)
    game = table.game
    ranges = tuple(
        game.rules.measure(table.state(game), each.start, each.end, table.context(game)) or each for each in ranges
    )
    return replace(standing.map, ranges=ranges or standing.map.ranges, flags=(*standing.map.flags, *flags))
