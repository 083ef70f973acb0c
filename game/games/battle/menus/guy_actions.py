"""The menus of all that a Guy can do. The first thing that each is `about` is that Guy."""

from collections.abc import Callable

from msgspec.structs import replace

from brickref.game.games.battle import actions, gear, movement, offers, terrain
from brickref.game.games.battle import commands as do
from brickref.game.games.battle.menus.common import About, for_piece, number, scene
from brickref.game.games.battle.odds import check_chance, percent
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import AVERAGE
from brickref.game.model.commands import Open
from brickref.game.model.plate import REACH
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim

DIFFICULTIES = range(2, 7)
MEASURED = "-"  # in place of a distance entered by hand


def other(play: Play, guy: Piece, about: About) -> Prompt:
    choices = [
        Choice(text("battle_choose_target"), Open("targets", (guy.key,)), "🎯"),
        Choice(text("battle_use_skill"), Open("skill", (guy.key,)), "🧗"),
    ]
    if play.fight.ground:
        choices.append(Choice(text("battle_pick_up"), Open("pick_up", (guy.key,)), "🫳"))
    if guy.mount:
        choices.append(Choice(text("battle_dismount"), do.Dismount(guy=guy.key), play.piece(guy.mount).picture))
    if guy.items:
        choices.append(Choice(text("battle_drop"), Open("drop", (guy.key,)), "🎒"))
    choices.append(Choice(text("battle_anything"), do.SpendAction(guy=guy.key), "⚖️", note=text("battle_ask_judge")))
    return scene(play, text("battle_do_what"), choices, about=guy, detail=guy.name)


def targets(play: Play, guy: Piece, about: About) -> Prompt:
    def likeliest(piece: Piece) -> tuple[bool, bool, int]:
        return not offers.is_foe(guy, piece), piece.down, play.pips(guy, piece)

    choices = []
    for piece in sorted(play.fight.pieces, key=likeliest):
        if offers.offers(play, guy, piece):
            pips = play.pips(guy, piece)
            note = text("range_pips", count=pips) if pips else None
            choices.append(for_piece(play, piece, Open("target", (guy.key, piece.key)), note))
    return scene(play, text("battle_at_whom"), choices, about=guy)


def _by_hand(word: str) -> int | None:
    return None if word == MEASURED else number(word)


def target(play: Play, guy: Piece, about: About) -> Prompt | None:
    if len(about) not in (1, 2):
        return None
    piece, word = play.piece(about[0]), about[1] if len(about) == 2 else MEASURED
    measured = play.range(guy, piece, _by_hand(word))
    if measured is None:
        choices = [
            Choice(
                text("battle_up_to", count=reach),
                Open("target", (guy.key, piece.key, str(reach))),
                note=text(f"range_{band}"),
            )
            for band, reach in REACH.items()
        ]
        return scene(play, text("battle_how_far_is", target=piece.name), choices, about=piece, picture="📏")
    found = offers.offers(play, guy, piece, _by_hand(word))
    choices = [
        Choice(offer.using, Open("allow", (guy.key, piece.key, word, str(n))), offer.picture, "grey", text("battle_no"))
        if offer.objection
        else Choice(offer.using, offer.command, offer.picture, play.colour(guy), offer.odds)
        for n, offer in sorted(enumerate(found), key=lambda each: (each[1].objection is not None, -each[1].worth))
    ]
    detail = text("range_pips" if word == MEASURED else "battle_up_to", count=measured.pips)
    return scene(play, piece.name, choices, about=piece, detail=detail)


def _overrule(play: Play, objection: Text, command: do.Action) -> Prompt:
    allow = Choice(text("battle_allow"), replace(command, judge=True), "⚖️", "purple")
    return scene(play, text("battle_no"), (allow,), detail=objection, picture="✋", colour="orange", first=1)


def allow(play: Play, guy: Piece, about: About) -> Prompt | None:
    if len(about) != 3:
        return None
    found, index = offers.offers(play, guy, play.piece(about[0]), _by_hand(about[1])), number(about[2])
    objection = found[index].objection if index < len(found) else None
    return _overrule(play, objection, found[index].command) if objection else None


def pick_up(play: Play, guy: Piece, about: About) -> Prompt | None:
    choices: dict[str, Choice] = {}
    for dropped in actions.nearest_first(play, guy):
        item, measured = play.kit.items[dropped.item], actions.range_to(play, guy, dropped)
        # If the distance is unknown, what is picked is taken to be within reach.
        command = do.PickUp(dropped.item, guy=guy.key, pips=None if measured else 0)
        objection = actions.pick_up_objection(play, guy, dropped.item, measured or terrain.by_hand(0))
        if objection and about == (dropped.item,):
            return _overrule(play, objection, command)
        refused = Choice(item.name, Open("pick_up", (guy.key, dropped.item)), item.picture, "grey", text("battle_no"))
        choices.setdefault(dropped.item, refused if objection else Choice(item.name, command, item.picture))
    return scene(play, text("battle_pick_up"), choices.values(), about=guy) if choices and not about else None


def drop(play: Play, guy: Piece, about: About) -> Prompt:
    items = {key: play.kit.items[key] for key in guy.items}
    choices = [Choice(item.name, do.Drop(key, guy=guy.key), item.picture) for key, item in items.items()]
    return scene(play, text("battle_drop"), choices, about=guy)


def skill(play: Play, guy: Piece, about: About) -> Prompt:
    levels = gear.skills(guy, play.kit)
    if not about:
        choices = [
            Choice(entry.name, Open("skill", (guy.key, key)), entry.picture, note=text("battle_level", level=level))
            for key, entry in play.tables.skills.items()
            if (level := levels.get(key))
        ]
        return scene(play, text("battle_use_skill"), choices, about=guy)
    key, entry = look_up(play.tables.skills, about[0])
    chances = {each: percent(check_chance(levels.get(key, 0), each)) for each in DIFFICULTIES}
    choices = [
        Choice(
            verbatim(difficulty),
            do.SkillCheck(key, difficulty, guy=guy.key),
            note=text("battle_chance", chance=chance) if play.shows_odds else None,
        )
        for difficulty, chance in chances.items()
    ]
    first = DIFFICULTIES.index(AVERAGE)
    return scene(play, text("battle_how_hard"), choices, about=guy, detail=entry.name, first=first)


def move(play: Play, guy: Piece, about: About) -> Prompt:
    choices = []
    if guy.mount:
        animal = play.piece(guy.mount)
        for pace in movement.paces(play, guy):
            gait = movement.GAITS[pace]
            for strides in range(1, animal.actions + 1):
                pips = strides * animal.speeds[pace]
                command = do.Move(speed=gait, guy=guy.key, pips=pips)
                choices.append(Choice(text("battle_up_to", count=pips), command, note=text(f"battle_gait_{gait}")))
    else:
        for strides in range(1, guy.actions + 1):
            pips = strides * gear.speed(guy, play.kit)
            cost = text("battle_actions", count=strides)
            choices.append(Choice(text("battle_up_to", count=pips), do.Move(guy=guy.key, pips=pips), note=cost))
    detail = text("battle_or_tap") if guy.at else None
    return scene(play, text("battle_how_far_moved", guy=guy.name), choices, about=guy, detail=detail, picture="👣")


def _for_a_guy(make: Callable[[Play, Piece, About], Prompt | None]) -> Callable[[Play, About], Prompt | None]:
    """Wraps a menu so that it exists only while the Guy has an action left, or for a move, while their mount has."""

    def menu(play: Play, about: About) -> Prompt | None:
        if not about or play.fight.task or play.fight.regrouping or movement.overstepper(play):
            return None
        later = movement.ahead(play)
        guy = later.piece(about[0])
        return make(later, guy, about[1:]) if later.can_act(guy) and (guy.actions or make is move) else None

    return menu


MENUS = {make.__name__: _for_a_guy(make) for make in (other, targets, target, allow, pick_up, drop, skill, move)}
