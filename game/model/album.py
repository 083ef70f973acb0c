"""What a player keeps from their games. It holds nothing by which two players could be ranked, such as wins."""

from collections import Counter

from brickref.game.model.ending import Award, Exhibit
from brickref.game.model.text import Text
from brickref.game.model.values import Frozen

MOST_MODELS = 12


class Best(Frozen, frozen=True):
    """A personal record. Of two with the same code in their `label`, the one with more `merit` stands."""

    label: Text
    merit: int
    picture: str


class Album(Frozen, frozen=True):
    """A player's results of one game, or of many.

    `games` counts them by name. The latest award and model come first.
    """

    games: dict[str, int] = {}
    records: tuple[Best, ...] = ()
    awards: tuple[Award, ...] = ()
    models: tuple[Exhibit, ...] = ()

    def plus(self, later: "Album") -> "Album":
        """Keeps the best of each record, the latest of each award, and the latest models, those with photos first."""
        records = {best.label.code: best for best in self.records}
        for best in later.records:
            records[best.label.code] = max(records.get(best.label.code, best), best, key=lambda each: each.merit)
        titles = [award.title for award in later.awards]
        models = sorted((*later.models, *self.models), key=lambda model: model.photo is None)
        return Album(
            dict(Counter(self.games) + Counter(later.games)),
            tuple(records.values()),
            (*later.awards, *(award for award in self.awards if award.title not in titles)),
            tuple(models[:MOST_MODELS]),
        )
