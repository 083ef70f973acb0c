"""The dice that have been thrown for one task.

A task is a plain function that asks `TaskDice` for each throw. If the players have yet to make it, the task stops,
and is run again from the start once they have. So a die can be fixed by running the task once more.
"""

from msgspec.structs import replace

from brickref.game.games.battle import table_dice
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece, Throw
from brickref.game.games.battle.tables import Dice


class DiceMissing(Exception):
    """The task has asked for a throw that is not complete. It is the last of `TaskDice.throws`."""


class TaskDice:
    def __init__(self, play: Play, earlier: tuple[Throw, ...]) -> None:
        self._play = play
        self._earlier = {(throw.purpose, throw.who, throw.nth): throw for throw in earlier}
        self.throws: list[Throw] = []
        self.rolled: list[Throw] = []  # by the table, just now

    @property
    def spare(self) -> tuple[Throw, ...]:
        """The earlier throws that the task has not asked for this time."""
        return tuple(throw for throw in self._earlier.values() if throw.missing < throw.count)

    def throw(self, wanted: Throw) -> int:
        """The result of that throw. Raises `DiceMissing` if the players have yet to make it."""
        if earlier := self._earlier.pop((wanted.purpose, wanted.who, wanted.nth), None):
            dice = earlier.dice[: wanted.count]
            wanted = replace(earlier, count=wanted.count, difficulty=wanted.difficulty, plus=wanted.plus, dice=dice)
        if wanted.missing and table_dice.are_its_own(self._play, wanted):
            wanted = table_dice.rolled(self._play, wanted)
            self.rolled.append(wanted)
        if wanted.count:
            self.throws.append(wanted)
        if wanted.missing:
            raise DiceMissing
        return wanted.result

    def check(self, guy: Piece, dice: int, difficulty: int) -> bool:
        """Whether a skill check succeeds."""
        return self.throw(Throw("check", guy.key, dice, difficulty)) > 0

    def amount(self, guy: Piece, dice: Dice, nth: int = 0, *, healing: bool = False) -> int:
        """The Energy Points of damage, or of `healing`."""
        wanted = Throw("healing" if healing else "damage", guy.key, dice.count, nth=nth, plus=dice.plus)
        return dice.total(self.throw(wanted))
