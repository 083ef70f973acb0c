"""Fantasy Battle's files: the house rules and the family's saved Guys."""

from pathlib import Path

from brickref.device.parts import Inbox, News
from brickref.game.battle import BattleBox
from brickref.game.text import Text


def load_box(data: Path | None) -> tuple[BattleBox, tuple[Text, ...]]:
    return BattleBox(), ()


class Keeper:
    def __init__(self, data: Path, inbox: Inbox) -> None:
        pass

    def follow(self, news: News) -> None:
        pass

    def close(self) -> None:
        pass
