"""A working copy of the battle, for the length of one command."""

import copy
from collections.abc import Iterable
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from brickref.game.games.battle import gear
from brickref.game.games.battle.events import Logged
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Battle, Fight, Piece, Side, Throw
from brickref.game.games.battle.tables import BattleBox, Tables
from brickref.game.games.battle.terrain import Body, Terrain, by_hand
from brickref.game.model.events import Event
from brickref.game.model.plate import REACH, Band, Range
from brickref.game.model.rules import Context, Outcome
from brickref.game.model.text import Param, Refused, Text, text
from brickref.game.model.values import Colour, Spot

LOG_LINES = 400  # the whole story of any but a very long battle


class Play:
    """A changeable copy of the battle, which the rules work on. The frozen state that it came from stays as it was."""

    shows_odds = True

    def __init__(self, battle: Battle, context: Context[BattleBox]) -> None:
        self.battle = battle
        self.context = context
        self.fight = battle.fight or Fight()
        self.kit = battle.kit
        self.events: list[Event] = []
        self.told: list[Text] = []
        self.overruled = False
        self.unprompted = False  # the table is acting by itself, so the players' last dice stay open to a fix
        self.last_roll = 0  # the number that seeded the table's latest throw
        self.rolled_before: tuple[Throw, ...] = ()  # the table's throws that a fix has taken back

    @property
    def tables(self) -> Tables:
        return self.context.box.tables

    def outcome(self) -> Outcome[Battle]:
        battle = replace(self.battle, fight=self.fight if self.fight.sides else None, kit=self.kit)
        if self.told:
            battle = replace(battle, log=(*battle.log, *self.told)[-LOG_LINES:], fresh=len(self.told))
            battle = replace(battle, lines=battle.lines + len(self.told))
        return battle, tuple(self.events)

    def change(self, **fields: Any) -> None:
        self.fight = replace(self.fight, **fields)

    def tell(self, code: str, /, **params: Param) -> None:
        self.told.append(Text(code, params))
        self.events.append(Logged(self.told[-1]))

    def insist(self, objection: Text | None) -> None:
        """Refuses the command, unless the judge allows it."""
        if objection and not self.overruled:
            raise Refused(objection.code, **objection.params)

    def pack(self, items: Iterable[str] = (), spells: Iterable[str] = ()) -> None:
        """Copies entries into this fight's kit, where no later edit of the tables can reach them."""
        new = {key: self.tables.items[key] for key in items if key not in self.kit.items}
        ammunition = [use.needs for item in new.values() for use in item.uses.values() if use.needs]
        self.kit = replace(
            self.kit,
            items={key: self.tables.items[key] for key in ammunition} | new | self.kit.items,
            spells=self.kit.spells | {key: self.tables.spells[key] for key in spells if key not in self.kit.spells},
        )

    def piece(self, key: str) -> Piece:
        for piece in self.fight.pieces:
            if piece.key == key:
                return piece
        return look_up({piece.key: piece for piece in self.fight.pieces}, key)[1]

    def update(self, key: str, **fields: Any) -> Piece:
        changed = replace(self.piece(key), **fields)
        self.change(pieces=tuple(changed if piece.key == changed.key else piece for piece in self.fight.pieces))
        return changed

    def credit(self, piece: Piece, **deeds: int) -> None:
        self.update(piece.key, deeds=self.piece(piece.key).deeds.plus(**deeds))

    def fork(self) -> Self:
        """A copy to try something on."""
        other = copy.copy(self)
        other.told, other.events = [], []
        return other

    def side(self, name: str) -> Side:
        return look_up({side.name: side for side in self.fight.sides}, name)[1]

    def set_score(self, name: str, score: int) -> None:
        sides = self.fight.sides
        self.change(sides=tuple(replace(side, score=score) if side.name == name else side for side in sides))

    def colour(self, piece: Piece) -> Colour:
        return self.side(piece.side).colour if piece.side else "grey"

    def rider(self, animal: Piece) -> Piece | None:
        return next((piece for piece in self.fight.pieces if piece.mount == animal.key), None)

    def level(self, piece: Piece, skill: str) -> int:
        return gear.level(piece, skill, self.kit)

    def can_act(self, piece: Piece) -> bool:
        if not piece.fights or piece.down or piece.side != self.fight.acting:
            return False
        return piece.actions > 0 or (piece.mount is not None and self.piece(piece.mount).actions > 0)

    def watched(self, piece: Piece) -> bool:
        """Whether the camera would see this piece move."""
        working = self.context.status.camera not in ("none", "starting") and self.context.plate.seen
        return working and self.context.plate.figure(piece.figure) is not None

    def size(self, piece: Piece) -> float:
        return self.piece(piece.mount).size if piece.mount else piece.size

    @property
    def terrain(self) -> Terrain:
        walls = tuple(each.corners for each in self.fight.scenery if each.blocks)
        return Terrain(self.context.plate.studs, walls, self.context.preferences.distance)

    def body(self, piece: Piece) -> Body | None:
        """The piece's place and size, for measuring. None if nobody knows where it stands."""
        return Body(piece.at, self.size(piece), piece.floats) if piece.at else None

    def range_to(self, piece: Piece, goal: Body | None) -> Range | None:
        body = self.body(piece)
        return self.terrain.range(body, goal) if body and goal else None

    def range(self, piece: Piece, other: Piece, pips: int | None = None) -> Range | None:
        """How far apart two pieces are, unless the players have measured that as `pips`. None if they have to."""
        if piece.key in (other.key, other.mount) or piece.mount == other.key:
            return by_hand(0)
        return self.range_to(piece, self.body(other)) if pips is None else by_hand(pips)

    def pips(self, piece: Piece, other: Piece) -> int:
        """The distance between two pieces, for sorting by nearness. An unknown distance counts as 0."""
        measured = self.range(piece, other)
        return measured.pips if measured else 0

    def walk(self, piece: Piece, start: Spot, end: Spot) -> int:
        """How many pips it would be for this piece to go from one spot to another."""
        return self.terrain.walk(Body(start, self.size(piece), piece.floats), end)

    def cannot_act(self, guy: Piece, cost: int = 1) -> Text | None:
        if guy.down:
            return text("battle_is_down", guy=guy.name)
        if not guy.fights or guy.side != self.fight.acting:
            return text("battle_not_your_go", guy=guy.name)
        return text("battle_no_actions", guy=guy.name) if guy.actions < cost else None

    def spend(self, guy: Piece, actions: int = 1) -> Piece:
        """Spends a Guy's actions.

        After a Guy's last action the next Guy is up, even if the animal under this one could go on.
        """
        guy = self.update(guy.key, actions=max(0, self.piece(guy.key).actions - actions))
        self.change(selected=guy.key if guy.actions else None)
        return guy


AnyPlay = TypeVar("AnyPlay", bound=Play)


def out_of_reach(target: Text, measured: Range | None, band: Band) -> Text | None:
    """Why something that reaches as far as this `band` cannot be used on the target."""
    if measured is None:
        return text("battle_measure_first", target=target)
    if measured.pips > REACH[band]:
        return text("battle_out_of_range", target=target, pips=measured.pips, reach=REACH[band])
    return text("battle_walled", target=target) if measured.walled and band == "melee" else None
