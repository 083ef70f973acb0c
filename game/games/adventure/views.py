"""The adventures' part of the snapshot. docs/programmers/adventures-interface.md describes each field."""

from typing import Literal

from brickref.game.games.adventure.state import Difficulty
from brickref.game.games.battle.views import BattleView, EntryView
from brickref.game.model.text import Text
from brickref.game.model.values import Frozen


class QuestView(Frozen, frozen=True):
    """The adventure under way.

    `goal` and `tip` are those of `step`. It is `fresh` until a hero has done something about it.
    """

    name: str
    title: Text
    picture: str
    difficulty: Difficulty
    step: str | None = None
    fresh: bool = False
    goal: Text | None = None
    tip: Text | None = None
    story: Text | None = None
    won: bool | None = None
    campaign: int | None = None
    hint: Text | None = None  # on some turns, for a party that has got no further for a while
    building: str | None = None  # the place or scenery that the game waits for


class ChapterView(Frozen, frozen=True):
    """An adventure on the campaign's map. `chapter` is None for one of the family's own."""

    name: str
    title: Text
    picture: str
    chapter: int | None
    state: Literal["won", "open", "locked"] = "open"
    photo: str | None = None  # of what the open campaign built in it


class HeroView(Frozen, frozen=True):
    key: str
    name: Text
    picture: str
    points: int
    items: tuple[EntryView, ...]


class CampaignView(Frozen, frozen=True):
    number: int
    name: Text
    difficulty: Difficulty
    heroes: tuple[HeroView, ...]
    won: tuple[str, ...]
    paused: str | None = None  # the name of the adventure that it can go on with


class AdventureView(BattleView, frozen=True):
    """The adventures' view. It extends a battle's, so all that draws or announces a battle works on it."""

    quest: QuestView | None = None
    adventures: tuple[ChapterView, ...] = ()
    campaigns: tuple[CampaignView, ...] = ()

    @property
    def photos(self) -> set[str]:
        """Those on the campaign's map."""
        return {each.photo for each in self.adventures if each.photo}
