"""The routes behind the editor's page. The page keeps the draft, and sends all of it with each request."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from http import HTTPStatus
from typing import Annotated

from aiohttp import web
from msgspec import Meta
from msgspec.structs import replace

from brickref.device.files.text import Unreadable
from brickref.device.files.toml_document import MOST_KILOBYTES
from brickref.device.games.adventure.editor import goals, kinds, plate, saving, trial_process
from brickref.device.games.adventure.editor.file import AdventureFile, in_file
from brickref.device.games.adventure.editor.sketch import Sketch
from brickref.device.games.adventure.files import AdventureFiles
from brickref.device.games.adventure.files.dead_ends import dead_ends
from brickref.device.games.adventure.files.fields import LEAST_STRENGTH, MOST_STRENGTH
from brickref.device.games.adventure.files.reader import USUAL, read_script
from brickref.device.games.battle.files import BattleFiles
from brickref.device.web.context import HttpRefusal, WebContext, as_json, for_guests, read_form
from brickref.game.games.adventure import party
from brickref.game.games.adventure.script import LONGEST_NAME, LONGEST_STORY, MOST_HEROES, STUDS, Script
from brickref.game.games.adventure.trial import Finding, Trial
from brickref.game.games.battle.sheets import key_in
from brickref.game.games.battle.tables import Sheet, Tables
from brickref.game.games.battle.views import BattleView
from brickref.game.model.rules import Viewer
from brickref.game.model.signals import Stock
from brickref.game.model.text import text
from brickref.game.model.values import Frozen, Name

MOST_DRAFT_BYTES = 3 * MOST_KILOBYTES * 1000  # a file of the largest size, as JSON spells it

Handler = Callable[["Editor", web.Request], Awaitable[web.Response]]


class Draft(Frozen, frozen=True):
    """`source` is the text that the file was opened with. The draft is saved in place of the one that it `replaces`."""

    sketch: Sketch
    source: str = ""
    replaces: str | None = None
    party: Annotated[tuple[Name, ...], Meta(max_length=MOST_HEROES)] = ()


def _with_problems(handler: Handler) -> Handler:
    """Answers with the sentences that say why, if the draft or its file cannot be used."""

    @wraps(handler)
    async def answer(editor: "Editor", request: web.Request) -> web.Response:
        try:
            return await handler(editor, request)
        except Unreadable as unreadable:
            problems = list(map(editor.context.words.say, unreadable.problems))
            answer = {"ok": False, "reason": problems[0], "problems": problems}
            return as_json(answer, HTTPStatus.UNPROCESSABLE_ENTITY)

    return answer


class Editor:
    def __init__(self, context: WebContext) -> None:
        self.context, self._files = context, AdventureFiles(context.data)
        self._saving, self._trying = asyncio.Lock(), asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        path = "/private/editor"
        return for_guests(
            web.get(f"{path}/kit", self._kit),
            web.get(f"{path}/plate", self._plate),
            web.get(f"{path}/open", self._open),
            web.post(f"{path}/trial", self._trial),
            web.post(f"{path}/save", self._save),
        )

    async def _tables(self) -> Tables:
        return (await asyncio.to_thread(BattleFiles(self.context.data).load))[0].tables

    async def _kit(self, request: web.Request) -> web.Response:
        """All that the page offers, and its limits."""
        tables, words = await self._tables(), self.context.words
        offered = kinds.on_offer(tables)
        groups = {kind.group for kind in offered.values()}
        kit = {
            "blank": Sketch((STUDS, STUDS), (await self.context.update()).preferences.language),
            "kinds": {key: replace(kind, entry={}) for key, kind in offered.items()},
            "goals": {key: goals.offer(key) for key, goal in goals.GOALS.items() if groups.issuperset(goal.needs)},
            "usual_heroes": party.USUAL,
            "usual_size": party.USUAL_SIZE,
            "longest_title": LONGEST_NAME,
            "longest_story": LONGEST_STORY,
        }
        return as_json(words.spell(kit))

    async def _plate(self, request: web.Request) -> web.Response:
        return as_json({"scene": plate.scene(await self.context.update())})

    @_with_problems
    async def _open(self, request: web.Request) -> web.Response:
        name, store = request.query.get("name", ""), self._files.adventures
        if (source := await asyncio.to_thread(saving.source_of, store, name)) is None:
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "no_such_file")
        file = await asyncio.to_thread(AdventureFile, source, await self._tables())
        sketch = file.sketch((STUDS, STUDS), (await self.context.update()).preferences.language)
        own = await asyncio.to_thread(saving.can_replace, store, name, source)
        return as_json(Draft(sketch, source, name if own else None))

    @_with_problems
    async def _trial(self, request: web.Request) -> web.Response:
        """How hard the draft is for its party and, if another strength suits better, how hard it is with that."""
        draft, tables = await read_form(request, Draft, MOST_DRAFT_BYTES), await self._tables()
        script = await asyncio.to_thread(_script_of, draft, tables)
        heroes = await self._heroes(draft.party or party.usual(tables))
        wanted = Trial(tables, script, heroes, draft.sketch.studs, trial_process.MOST_GAMES)
        try:
            async with self._trying:
                findings = await trial_process.findings(wanted)
        except trial_process.TrialFailed:
            raise HttpRefusal(HTTPStatus.SERVICE_UNAVAILABLE, "editor_not_tried") from None
        better = findings.better and {
            "verdict": findings.better.verdict,
            "stronger": findings.better.strength > findings.as_written.strength,
            "strength": _strengths(draft.sketch, script, len(heroes), findings.better),
        }
        return as_json({"ok": True, "verdict": findings.as_written.verdict, "better": better})

    async def _heroes(self, names: tuple[str, ...]) -> tuple[str | Sheet, ...]:
        """The party, with the sheet of each who is one of the family's own Guys."""
        battle = (await self.context.update()).snapshot(Viewer("phone")).part(BattleView)
        saved = {guy.sheet.name: guy.sheet for guy in battle.catalogue.saved} if battle and battle.catalogue else {}
        return tuple(saved[key] if (key := key_in(saved, name)) else name for name in names)

    @_with_problems
    async def _save(self, request: web.Request) -> web.Response:
        """Answers with the adventure's name, and where its heroes stand. By then the table can start it."""
        draft, store = await read_form(request, Draft, MOST_DRAFT_BYTES), self._files.adventures
        if draft.replaces:  # a guest may add a file, but not replace one
            self.context.check_approval(request)
        tables = await self._tables()

        def save() -> str:
            file = AdventureFile(draft.source, tables)
            if draft.replaces and saving.can_replace(store, draft.replaces, draft.source):
                name = saving.save_over(store, draft.replaces, file, draft.sketch)
            else:
                name = saving.save_new(store, file, draft.sketch)
            self.context.inbox.put(Stock(self._files.game, self._files.load()[0]))
            return name

        async with self._saving:
            name = await asyncio.to_thread(save)
        said = "editor_saved_beside" if draft.replaces not in (None, name) else "adventure_file_saved"
        heroes = [in_file(each.at, draft.sketch) for each in draft.sketch.things if each.kind == "hero"]
        message = self.context.words.say(text(said, name=name))
        return as_json({"ok": True, "name": name, "message": message, "heroes_at": heroes})


def _script_of(draft: Draft, tables: Tables) -> Script:
    """Raises `Unreadable` if the draft is unfinished, or cannot be won."""
    script = read_script(AdventureFile(draft.source, tables).written(draft.sketch), tables, allow_dead_ends=True)
    if found := dead_ends(script):
        walled_off = found[0].problem.code == "adventure_file_walled_off"
        raise Unreadable(text("editor_walled_off") if walled_off else found[0].problem)
    return script


def _strengths(sketch: Sketch, script: Script, heroes: int, finding: Finding) -> list[int]:
    """The file's `strength` with this finding. The other sizes of party follow, unless the file is hand-written."""
    factor = finding.strength / USUAL.strength[heroes - 1]
    scaled = [min(MOST_STRENGTH, max(LEAST_STRENGTH, round(each * factor))) for each in USUAL.strength]
    strengths = scaled if sketch.goal else list(script.strength)
    strengths[heroes - 1] = finding.strength
    return strengths
