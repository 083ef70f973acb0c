"""A house rule: a hero can help a fallen friend up, so that no player sits out."""

from brickref.game.games.adventure.commands import HelpUp
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.battle import gear
from brickref.game.games.battle.play import out_of_reach
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import by_hand
from brickref.game.model.prompt import Choice
from brickref.game.model.text import Refused, Text, text


def _fallen(play: QuestPlay) -> list[Piece]:
    return [hero for hero in play.heroes if hero.down]


def _objection(play: QuestPlay, guy: Piece, friend: Piece, pips: int | None = None) -> Text | None:
    """Why this Guy cannot help the friend up. If the distance is unknown, the friend is taken to be within reach."""
    return play.cannot_act(guy) or out_of_reach(friend.name, play.range(guy, friend, pips) or by_hand(0), "melee")


def help_up(play: QuestPlay, command: HelpUp) -> None:
    """Spends an action to stand a friend up, who gets half their Energy Points and one action at once."""
    guy, friend = play.piece(command.guy), play.piece(command.target)
    if friend not in _fallen(play):
        raise Refused("adventure_needs_no_help", target=friend.name)
    play.insist(_objection(play, guy, friend, command.pips))
    play.credit(play.spend(guy), helped=1)
    play.update(friend.key, up_on=None, damage=gear.full_energy(friend, play.kit) // 2, just_up=True, actions=1)
    play.tell("adventure_helps_up", guy=guy.name, target=friend.name)


def choices(play: QuestPlay, guy: Piece) -> list[Choice]:
    return [
        Choice(text("adventure_help_up", target=friend.name), HelpUp(friend.key, guy=guy.key), "🤝", "green")
        for friend in _fallen(play)
        if not _objection(play, guy, friend)
    ]


def to_fetch(play: QuestPlay, guy: Piece, step: Step | None) -> Piece | None:
    """A fallen friend whom this Guy should go to: one who is a single move away, or whom the goal cannot do without."""
    friend = min(_fallen(play), key=lambda each: play.pips(guy, each), default=None)
    if friend is None or friend.at is None or guy.at is None or (step and step.carrying in guy.items):
        return None
    near = guy.actions > 1 and play.walk(guy, guy.at, friend.at) <= gear.speed(guy, play.kit)
    return friend if near or (step and step.everyone) else None
