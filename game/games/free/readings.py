"""What the camera's dice mean, and what to ask when it is not sure."""

from brickref.game.games.free import faces
from brickref.game.games.free.commands import ReadThrow
from brickref.game.games.free.menus import face_choices, listed, offered
from brickref.game.games.free.state import Die, Free, FreeContext
from brickref.game.model.commands import Back, Command
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.status import SeenDie
from brickref.game.model.text import text

AGAIN = Choice(text("roll_again"), Back(), "🎲")


def reading(state: Free, seen: tuple[SeenDie, ...], context: FreeContext) -> Command | Prompt | None:
    unsure = [die for die in seen if die.tile is None]
    sure = tuple(Die(faces.seen(die.tile), die.id) for die in seen if die.tile)
    if not unsure:
        return ReadThrow(sure)
    doubts = {die.doubt for die in unsure}
    if doubts == {"not_thrown"} and state.clock.running:
        return None  # a question would take the button from those who wait to end the round
    guesses = [[_guess(state, faces.seen(tile)) for tile in die.likely] for die in unsure]
    if len(unsure) == 1:
        choices = _answers(state, sure, unsure[0], guesses[0], context)
    elif all(guesses):
        best = (*sure, *(Die(guess[0], die.id) for die, guess in zip(unsure, guesses, strict=True)))
        choices = [Choice(listed(best), ReadThrow(best), "👍")]
    else:
        choices = []
    doubt = next((each for each in ("cocked", "cut_off", "not_thrown") if each in doubts), "unclear")
    choices.insert({"cocked": 0, "cut_off": 0, "not_thrown": 1}.get(doubt, len(choices)), AGAIN)
    others = (text("free_others_show", dice=listed(sure)),) if sure else ()
    title = text("free_which_face", count=len(unsure))
    return Prompt(title, detail=text(f"free_die_{doubt}"), picture="🤔", lines=others, choices=tuple(choices))


def _guess(state: Free, face: str) -> str:
    """The camera's guesses do not say whether a tile has a print, so they are called as the last sure one was."""
    return state.face_of(faces.look(face).tile)


def _answers(
    state: Free, sure: tuple[Die, ...], unsure: SeenDie, guesses: list[str], context: FreeContext
) -> list[Choice]:
    def answer(face: str) -> ReadThrow:
        die = Die(face, unsure.id)
        return ReadThrow((*sure, die), answered=die)

    ordinary = unsure.likely and all(tile.colour is None for tile in unsure.likely)
    others = faces.DOTS if ordinary else offered(state, context, like=next(iter(guesses), None))
    choices = list(face_choices(dict.fromkeys((*guesses, *others)), answer))
    return [*choices, Choice(text("free_no_die"), ReadThrow(sure), "🚫")] if sure else choices
