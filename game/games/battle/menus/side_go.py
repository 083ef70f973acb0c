"""The question on a side's go: what does this Guy do now?"""

from msgspec.structs import replace

from brickref.game.games.battle import lead, movement, offers, owners, positions
from brickref.game.games.battle.commands import Cast, EndTurn, ItIsBack, Move, PlacePiece, Select, Stay
from brickref.game.games.battle.menus import fixes, spoken
from brickref.game.games.battle.menus.common import for_piece, news, scene
from brickref.game.games.battle.play import AnyPlay, Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import ACTIONS
from brickref.game.model.commands import Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text

MOST_SUGGESTED = 3
CLOSE_CALL = "battle_close_call"
END_GO = Choice(text("battle_end_turn"), EndTurn(), "🏁")


def too_far(play: Play, guy: Piece, trip: movement.Trip) -> Prompt:
    choices = (
        Choice(text("battle_it_is_back"), ItIsBack(guy.key), "🚩", "green"),
        Choice(text("battle_allow"), Move(guy=guy.key, judge=True), "⚖️", "purple"),
    )
    detail = movement.objection(guy, trip)
    return scene(play, text("battle_put_back", guy=guy.name), choices, about=guy, detail=detail, colour="orange")


def go(play: AnyPlay, has_deed: lead.HasDeed[AnyPlay] = lead.can_strike) -> Prompt:
    mover = positions.in_hand(play)
    assert mover, "a side's go ends by itself when nobody can act"
    trip, later = movement.provisional(play, mover), movement.ahead(play)
    guy = later.piece(mover.key)
    suggested = offers.suggestions(later, guy) if guy.actions else []
    best = _best_actions(later, guy, suggested) if guy.actions else []
    # A Guy with nothing in reach need not be put aside for another who has. But each player is called in turn.
    busy = best or play.fight.owners or (guy.actions and has_deed(later, guy))
    comrades = None if busy else _comrades_offer(later, guy)
    choices = [*best, *_moving(play, guy, trip), *([_choice(later, comrades, named=True)] if comrades else [])]
    if play.fight.owners and any(map(later.can_act, later.fight.pieces)):
        way_on = _stay(guy) if lead.waiting(later, guy, has_deed) else END_GO
        choices.insert(len(best) if play.watched(guy) else len(choices), way_on)
    choices = _with_the_rest(play, guy, choices, moved=trip is not None)
    own = suggested[0] if suggested and suggested[0].command == best[0].command else None
    to_throw = throw_hint(play, comrades or own, named=comrades is not None)
    told = () if trip else news(play)
    # Once a side has begun to act it knows what to do, and its news needs the room. But each player is told anew.
    begun = not play.fight.owners and any(line.code != "battle_first" for line in told)
    to_move = _move_hint(play) if play.watched(guy) and not (begun or (own and to_throw)) else None
    hints = [line for line in (_moved(trip) if trip else to_move, to_throw) if line]
    reach = (line for line in _in_reach(later, guy, suggested) if not (told or to_throw) or line.code == CLOSE_CALL)
    lines = (*hints[1:], *told, *reach, *_what_next(later))
    asked = scene(
        play, _title(later, guy, comrades, trip), choices, about=guy, detail=next(iter(hints), None), lines=lines
    )
    if comrades and to_throw:
        return replace(asked, spoken=(to_throw,))
    if play.fight.owners and later.fight.order[1:] and _what_next(later):
        return replace(asked, spoken=(spoken.HOLD_TO_GO_ON,))  # the next player may well have no move to make
    to_do = to_throw or spoken.without_dice(play, guy, choices[0], spoken.nearest_foe(later, guy))
    return replace(asked, spoken=_what_next(later) or (spoken.addressed(later, guy, to_do),))


def _title(later: Play, guy: Piece, comrades: offers.Offer | None, trip: movement.Trip | None) -> Text:
    """The question's title, which names whoever the action on offer belongs to."""
    if comrades:
        comrade = later.piece(comrades.command.guy)
        if guy.actions:
            return text("battle_or_comrade", guy=guy.name, comrade=comrade.name)
        guy = comrade
    if not (guy.actions or trip):
        return text("battle_only_rides", guy=guy.name)
    owner = owners.of(later.fight, guy)
    if owner and guy.actions >= ACTIONS:
        return text("battle_value", what=owner.badge.name, value=guy.name)
    return text("battle_actions_left", guy=owner.badge.name if owner else guy.name, count=guy.actions)


def _move_hint(play: Play) -> Text:
    return text("battle_move_yours" if play.fight.owners else "battle_move_hint")


def _stay(guy: Piece) -> Choice:
    return Choice(text("battle_stay"), Stay(guy=guy.key), "👍")


def _moving(play: Play, guy: Piece, trip: movement.Trip | None) -> list[Choice]:
    if trip:
        return [Choice(text("battle_confirm_move"), Move(guy=guy.key), "👣", "green")]
    return [] if play.watched(guy) else [Choice(text("battle_move"), Open("move", (guy.key,)), "👣", "green")]


def _with_the_rest(play: Play, guy: Piece, choices: list[Choice], *, moved: bool) -> list[Choice]:
    ready = [piece for piece in owners.in_order(play.fight) if play.can_act(piece)]
    if len(ready) > 1:
        following = ready[(ready.index(play.piece(guy.key)) + 1) % len(ready)]
        choices.append(Choice(text("battle_next_guy"), Select(following.key), following.picture, note=following.name))
    only_rides = not (moved or any(piece.actions for piece in ready))
    # With nobody to go on to and nothing in reach, all that is left but a move is to end the go.
    is_next_step = only_rides or not choices
    if guy.actions:
        choices.append(Choice(text("battle_other"), Open("other", (guy.key,)), "✨"))
    if END_GO not in choices:
        choices.insert(0 if is_next_step else len(choices), END_GO)
    stray = (
        Choice(text("battle_may_stay", guy=piece.name), PlacePiece(piece.key), "⚖️", "purple")
        for piece in movement.out_of_turn(play)
    )
    return [*(choices if moved else fixes.among(play, choices)), *stray]


def throw_hint(play: Play, offer: offers.Offer | None, *, named: bool) -> Text | None:
    if offer is None or not offer.dice or play.context.status.camera == "none":
        return None
    hint = text("battle_throw_to_cast" if isinstance(offer.command, Cast) else "battle_throw_to_hit", count=offer.dice)
    return text("battle_value", what=play.piece(offer.command.guy).name, value=hint) if named else hint


def _comrades_offer(play: Play, guy: Piece) -> offers.Offer | None:
    comrades = (piece for piece in play.fight.pieces if piece.key != guy.key and not play.cannot_act(piece))
    found = (offer for piece in comrades for offer in offers.suggestions(play, piece) if offer.dice)
    return next(found, None)


def _what_next(later: Play) -> tuple[Text, ...]:
    """When the moves have used up the go, how the players tell the table to go on."""
    if any(map(later.can_act, later.fight.pieces)) or not later.context.plate.seen:
        return ()
    waiting = later.fight.order[1:]
    if waiting:
        return (text("battle_next_side", side=later.side(waiting[0]).label),)
    return (text("battle_next_turn_quick" if later.fight.quick else "battle_next_turn"),)


def _moved(trip: movement.Trip) -> Text:
    if trip.pace is None:
        return text("battle_moved", pips=trip.pips, most=trip.most)
    return text("battle_rode", pips=trip.pips, most=trip.most, gait=text(f"battle_gait_{movement.GAITS[trip.pace]}"))


def _best_actions(play: Play, guy: Piece, suggested: list[offers.Offer]) -> list[Choice]:
    """The best that is in reach. A foe whose distance nobody knows yet leads to that question."""
    if play.fight.target:
        target = play.piece(play.fight.target)
        return [for_piece(play, target, Open("target", (guy.key, target.key)), text("battle_do_what"))]
    choices = [_choice(play, offer) for offer in suggested]
    unmeasured = [
        Choice(text("battle_do_attack", target=foe.name), Open("target", (guy.key, foe.key)), foe.picture)
        for foe in offers.standing_foes(play, guy)
        if play.range(guy, foe) is None
    ]
    return (unmeasured + choices)[:MOST_SUGGESTED]


def _choice(play: Play, offer: offers.Offer, *, named: bool = False) -> Choice:
    guy = play.piece(offer.command.guy)
    note = text("battle_with_odds", using=offer.using, odds=offer.odds) if offer.odds else offer.using
    if named:
        note = text("battle_both", first=guy.name, second=note)
    return Choice(offer.headline, offer.command, guy.picture if named else offer.picture, play.colour(guy), note)


def _in_reach(play: Play, guy: Piece, suggested: list[offers.Offer]) -> list[Text]:
    """The lines that say which foes are in range. A foe counts as in range only if an attack on them is on offer."""
    foes = offers.standing_foes(play, guy)
    ranges = [(foe, measured) for foe in foes if (measured := play.range(guy, foe))]
    reach, targets = offers.longest_reach(play, guy), {offer.command.target for offer in suggested}
    groups = {
        "battle_in_melee": [foe for foe, measured in ranges if measured.band == "melee"],
        "battle_can_shoot": [foe for foe, measured in ranges if measured.band != "melee" and foe.key in targets],
        CLOSE_CALL: [foe for foe, measured in ranges if measured.close and measured.pips <= reach + 1],
    }
    return [text(code, guys=tuple(foe.name for foe in group)) for code, group in groups.items() if group]
