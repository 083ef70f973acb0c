"""All that is saved of adventures."""

from typing import Literal

from brickref.game.games.adventure.script import Prop, Script
from brickref.game.games.battle.paths import Corners
from brickref.game.games.battle.state import Battle, Fight, Piece
from brickref.game.games.battle.tables import Sheet, Stored, Tables
from brickref.game.model.clock import Clock
from brickref.game.model.text import Text
from brickref.game.model.values import Frozen, Language, Spot

Difficulty = Literal["easy", "normal", "hard"]

HEROES, MONSTERS = "heroes", "monsters"  # the two sides
OPENING = ""  # among the passages, the story that an adventure begins with


class Hero(Stored, frozen=True):
    """A Guy between adventures: unhurt, and with all their manna."""

    piece: Piece
    skill_max: int
    points: int = 0  # skill points that are not yet spent
    along: bool = True  # or else they stay at home for now
    is_saved_guy: bool = False  # so changes to that Guy's sheet reach them
    sheet: Sheet | None = None  # the sheet when its changes were last taken over; version 1 did not store it
    player: str | None = None  # the name of whoever picked or last played them


class Party(Stored, frozen=True):
    """The heroes. `kit` has the tables' entries that they use, and `treasures` those that they have found."""

    heroes: tuple[Hero, ...] = ()
    kit: Tables = Tables()
    treasures: dict[str, Prop] = {}
    spare: tuple[str, ...] = ()  # items that nobody has room for

    @property
    def along(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.along]


class Build(Stored, frozen=True):
    """A place or scenery that the family is building, while the game waits. The map shows its `outline`."""

    site: str
    outline: Corners
    step: str | None = None  # that waits for it
    clock: Clock = Clock()
    bricks: tuple[Spot, ...] = ()  # the studs that the camera has seen built on since it was asked for
    stands: bool = False  # enough is built, and the story tells of it
    overruled: bool = False  # the camera called it finished too soon
    as_outlined: bool = False  # the family has said that it is on its outline, whatever the camera sees

    @property
    def counted(self) -> tuple[Spot, ...]:
        """The bricks that say where it stands."""
        return () if self.as_outlined else self.bricks


class Progress(Stored, frozen=True):
    """How far the story has come."""

    done: dict[str, int] = {}  # each step that has happened, and in which turn
    successes: dict[str, int] = {}
    trying: str | None = None  # the step whose test is being thrown for
    passages: tuple[str, ...] = ()  # the steps whose words are still to be read
    leaving: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    laden: dict[str, int] = {}  # the speed of each hero who carries something heavy
    spare: tuple[str, ...] = ()  # finds that nobody had room for
    heeded: str | None = None  # the goal that was shown when a hero last acted
    built: bool = False  # the players say that the scenery stands
    build: Build | None = None
    unmarked: tuple[str, ...] = ()  # places that the story has shown, and that are still to be made of bricks
    photos: dict[str, str] = {}  # the name of each build's photo, by its place or scenery


class QuestFight(Fight, frozen=True):
    """The story's progress is part of the fight, so that a fixed die takes back both together."""

    progress: Progress = Progress()


class QuestBattle(Battle, frozen=True):
    fight: QuestFight | None = None
    rewinds: tuple[QuestFight, ...] = ()
    checkpoints: tuple[QuestFight, ...] = ()  # as it was at the latest pieces of story, to try again from


class Quest(Stored, frozen=True):
    """One try at an adventure. It has its own copy of the script, where no later edit of the file can reach it."""

    name: str
    script: Script
    party: Party
    difficulty: Difficulty
    language: Language  # of the names in the battle
    campaign: int | None = None
    won: bool | None = None
    rewards: tuple[Text, ...] = ()
    quick: bool = False


class Paused(Stored, frozen=True):
    """An adventure that is under way, but not in play."""

    quest: Quest
    battle: QuestBattle


class Campaign(Stored, frozen=True):
    number: int
    party: Party
    difficulty: Difficulty = "normal"
    name: str | None = None
    won: tuple[str, ...] = ()
    paused: Paused | None = None
    photos: dict[str, str] = {}  # for each adventure that is won, the name of the photo of its last build


class Adventures(Frozen, frozen=True):
    campaigns: tuple[Campaign, ...] = ()  # the one being played comes first
    quest: Quest | None = None
    battle: QuestBattle = QuestBattle()
    prefers_quick: bool = True  # the way of playing that was last chosen
