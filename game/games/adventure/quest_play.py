"""A working copy of an adventure, for the length of one command."""

from typing import Any

from msgspec.structs import replace

from brickref.game.games.adventure.script import STUDS, AdventureBox, Script, Step, Wording, worded
from brickref.game.games.adventure.state import HEROES, Adventures, Progress, Quest, QuestBattle, QuestFight
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Battle, Piece
from brickref.game.games.battle.tables import BattleBox
from brickref.game.model.rules import Context
from brickref.game.model.text import Text
from brickref.game.model.values import Spot


def _battle_context(context: Context[AdventureBox]) -> Context[BattleBox]:
    box, players = BattleBox(context.box.tables), (context.roster, context.party)
    return Context(box, context.plate, context.preferences, context.status, context.luck, None, *players)


def empty_battle(context: Context[AdventureBox]) -> Play:
    """A battle with no pieces yet. It knows the family's saved Guys, so heroes can be recruited in it."""
    base = context.base if isinstance(context.base, Battle) else Battle()
    return Play(Battle(saved=base.saved, renamed=base.renamed), _battle_context(context))


class QuestPlay(Play):
    fight: QuestFight
    battle: QuestBattle
    shows_odds = False

    def __init__(self, quest: Quest, battle: QuestBattle, context: Context[AdventureBox]) -> None:
        super().__init__(battle, _battle_context(context))
        self.quest = quest
        if quest.language != context.preferences.language:
            self._translate()

    def _translate(self) -> None:
        self.quest = replace(self.quest, language=self.context.preferences.language)
        self.pack_things()
        for piece in self.fight.pieces:
            if (role := self.script.roles.get(piece.key)) and role.name:
                self.update(piece.key, name=self.words(role.name))

    def pack_things(self) -> None:
        things = self.quest.party.treasures | self.script.things
        items = {key: thing.item(self.quest.language) for key, thing in things.items()}
        self.kit = replace(self.kit, items=self.kit.items | items)

    def saved_in(self, state: Adventures) -> Adventures:
        return replace(state, quest=self.quest, battle=self.outcome()[0])

    @property
    def script(self) -> Script:
        return self.quest.script

    @property
    def progress(self) -> Progress:
        return self.fight.progress

    def note(self, **fields: Any) -> None:
        """Changes fields of the story's progress."""
        self.change(progress=replace(self.progress, **fields))

    def words(self, wording: Wording) -> Text:
        return worded(wording, self.context.preferences.language)

    def spot(self, written: Spot) -> Spot:
        """A spot of the script on the real plate. On a smaller plate everything moves closer together."""
        sides = (side if self.script.fill_plate else min(side, STUDS) for side in self.context.plate.studs)
        x, y = (at * side / STUDS for at, side in zip(written, sides, strict=True))
        return x, y

    def find(self, key: str | None) -> Piece | None:
        return next((piece for piece in self.fight.pieces if piece.key == key), None)

    @property
    def heroes(self) -> list[Piece]:
        ours = (piece for piece in self.fight.pieces if piece.side == HEROES)
        return [piece for piece in ours if piece.kind == "guy" and piece.key not in self.script.roles]

    def waiting(self) -> dict[str, Step]:
        """The steps that may happen next."""
        done = self.progress.done
        return {
            key: step
            for key, step in self.script.steps.items()
            if key not in done and all(each in done for each in step.after) and done.keys().isdisjoint(step.unless)
        }

    def goal_key(self) -> str | None:
        return next((key for key, step in self.waiting().items() if step.goal), None)

    def goal(self) -> Step | None:
        return self.script.steps.get(self.goal_key() or "")
