"""The photos of the models: which to take, which may be seen, and how a wrong one is put right.

The gallery is the only record of a photo. Its label names the model's `Origin`, which is the same if a turn is undone
and ends again. So undo and a restart lose no photo, and one that was never saved, or has been deleted, is not shown.
"""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from brickref.game.games.creationary import party, timer
from brickref.game.games.creationary.events import LabelPhoto, SetPhotoAside, TakePhotoOfBuild
from brickref.game.games.creationary.state import CreationaryContext, GalleryPhoto, Match, Model, PhotoEdit
from brickref.game.model.events import Request
from brickref.game.model.requests import AllowRetake
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused

NEWEST_SEARCHED = 32  # for the photos of the last turn, which every snapshot asks for
QUICKEST_BUILD_S = 10  # against the clock, where building begins with the roll


def withheld(game: Match | None, photo: GalleryPhoto) -> bool:
    """Whether the photo is of a turn that undo has opened again, and so would give its word away."""
    origin = photo.origin
    if game is None or game.winners or origin is None:
        return False
    return origin.game == game.public_id and origin.turn >= game.turns_played


def visible(game: Match | None, context: CreationaryContext) -> Iterator[GalleryPhoto]:
    """The gallery, newest first. Edits count at once, although the files follow a moment later."""
    edited = {edit.before.key: edit.after for edit in game.photo_edits} if game else {}
    origins = {model.photo: model.origin for model in game.log if model.photo} if game else {}
    for each in context.box.photos:
        stored = replace(each, origin=origins[each.key]) if each.origin is None and each.key in origins else each
        if (photo := edited.get(stored.key, stored)) and not withheld(game, photo):
            yield photo


def last_models(game: Match) -> tuple[Model, ...]:
    """The models of the turn that has just ended. There are none once the die has been rolled again."""
    latest = {model.builder: model for model in game.log}
    return tuple(latest[build.builder] for build in game.last_builds if build.builder in latest)


def of_last_turn(game: Match, context: CreationaryContext) -> tuple[GalleryPhoto, ...]:
    return _of_their_turn(game, last_models(game), context)


def _of_their_turn(game: Match, models: tuple[Model, ...], context: CreationaryContext) -> tuple[GalleryPhoto, ...]:
    turns = {(model.origin.game, model.origin.turn) for model in models}
    gallery = islice(visible(game, context), NEWEST_SEARCHED if turns else 0)
    return tuple(photo for photo in gallery if photo.origin and (photo.origin.game, photo.origin.turn) in turns)


def unclaimed(game: Match, context: CreationaryContext) -> tuple[GalleryPhoto, ...]:
    """The last turn's photos of which the builder is not known."""
    return tuple(photo for photo in of_last_turn(game, context) if not photo.builder)


def without_photo(game: Match, context: CreationaryContext) -> tuple[Model, ...]:
    taken = {photo.origin for photo in of_last_turn(game, context)}
    return tuple(model for model in last_models(game) if model.origin not in taken)


def can_take(game: Match, context: CreationaryContext) -> bool:
    """Whether a photo may be taken: only between turns, when nobody holds a card that the camera could show."""
    return bool(last_models(game)) and context.status.camera not in ("none", "starting")


def awaited(game: Match, context: CreationaryContext) -> tuple[Model, ...]:
    """The models that would be photographed unasked if there were room, in the order in which they are called up."""
    if not (context.preferences.keep_models and can_take(game, context)) or (game.vote and game.vote.counted):
        return ()
    return without_photo(game, context)[len(unclaimed(game, context)) :]


def _labelled(key: str, model: Model, context: CreationaryContext) -> GalleryPhoto:
    player = context.roster.called(model.builder)
    word = model.card.word_in(context.preferences.language) if model.card else None
    return GalleryPhoto(key, model.builder, word, player.id if player else None, model.origin)


def _nameless(key: str, model: Model) -> GalleryPhoto:
    return GalleryPhoto(key, "", origin=replace(model.origin, build=None))


def unasked(
    game: Match, seen: tuple[str, ...], context: CreationaryContext, *, built_in_view: bool
) -> tuple[TakePhotoOfBuild, ...]:
    """The photos to take of the models that the camera has `seen`, the newest last.

    A model that is shown after the turn is that of the builder who was called up. If several built in view, the camera
    cannot tell whose is which, so their photos have no name until the players give one.
    """
    wanted = awaited(game, context)
    if not wanted or context.box.gallery_full:
        return ()
    several = len(without_photo(game, context)) > 1
    nameless = _nameless("", wanted[0]) if several else None
    in_doubt = built_in_view or bool(unclaimed(game, context))
    label = nameless if nameless and in_doubt else _labelled("", wanted[0], context)
    return tuple(TakePhotoOfBuild(label, nameless, model=id) for id in seen[-len(wanted) :])


def _models_of_turn_before(game: Match) -> tuple[Model, ...]:
    return tuple(model for model in game.log if model.origin.turn == game.turns_played - 1)


def next_turn_is_beginning(game: Match) -> bool:
    """Whether the die has been rolled after a turn with models, and the next builder cannot have made one yet."""
    turn = game.turn
    counting_down = turn.phase == "ready" and turn.waited_s is not None
    just_drawn = game.started and turn.phase == "building" and timer.spent(game) - turn.begun_s < QUICKEST_BUILD_S
    return (turn.phase == "choose" or counting_down or just_drawn) and bool(_models_of_turn_before(game))


def shown_late(game: Match, seen: tuple[str, ...], context: CreationaryContext) -> tuple[TakePhotoOfBuild, ...]:
    """The photos to take of models that were put down just after the next roll. Nobody is called up by then."""
    models = _models_of_turn_before(game)
    taken = _of_their_turn(game, models, context)
    if len(taken) >= len(models) or context.box.gallery_full or not context.preferences.keep_models:
        return ()
    first, *others = (model for model in models if all(photo.origin != model.origin for photo in taken))
    label = _nameless("", first) if others else _labelled("", first, context)
    return tuple(TakePhotoOfBuild(label, model=id) for id in seen)


def _model_of(game: Match, name: str) -> Model:
    player = party.player_called(name, game.setup)
    if model := next((model for model in last_models(game) if model.builder == player), None):
        return model
    raise Refused("not_their_model", player=player)


def asked(game: Match, builder: str, context: CreationaryContext) -> TakePhotoOfBuild:
    return TakePhotoOfBuild(_labelled("", _model_of(game, builder), context))


def _meant(game: Match, name: str | None, context: CreationaryContext) -> GalleryPhoto:
    """The photo with that name, or with none, the latest of the turn that has just ended."""
    among = visible(game, context) if name else of_last_turn(game, context)
    if photo := next((photo for photo in among if name in (None, photo.name)), None):
        return photo
    raise Refused("no_such_photo")


def _edited(game: Match, *edits: PhotoEdit) -> Outcome[Match]:
    requests = (LabelPhoto(edit.after) if edit.after else SetPhotoAside(edit.before.key) for edit in edits)
    return replace(game, photo_edits=(*game.photo_edits, *edits)), tuple(requests)


def remove(game: Match, name: str | None, context: CreationaryContext) -> Outcome[Match]:
    photo = _meant(game, name, context)
    retake = (AllowRetake(),) if photo in of_last_turn(game, context)[:1] else ()
    game, requests = _edited(game, PhotoEdit(photo, None))
    return game, (*requests, *retake)


def give_word(game: Match, name: str | None, word: str, context: CreationaryContext) -> Outcome[Match]:
    """Says what a model is. The table does not know the word on a printed card."""
    photo = _meant(game, name, context)
    if photo not in of_last_turn(game, context):
        raise Refused("no_such_photo")
    return _edited(game, PhotoEdit(photo, replace(photo, word=word.strip())))


def give_to(game: Match, name: str | None, player: str, context: CreationaryContext) -> Outcome[Match]:
    """Says whose model a photo shows. A photo that this player had already takes over its label.

    If that leaves one builder and one photo without each other, they belong together.
    """
    photo, model, others = _meant(game, name, context), _model_of(game, player), of_last_turn(game, context)
    if photo not in others:
        raise Refused("no_such_photo")
    if photo.origin == model.origin:
        return game, ()
    swapped = (PhotoEdit(other, replace(photo, key=other.key)) for other in others if other.origin == model.origin)
    game, requests = _edited(game, PhotoEdit(photo, _labelled(photo.key, model, context)), *swapped)
    match unclaimed(game, context), without_photo(game, context):
        case (last_photo,), (last_model,):
            game, more = _edited(game, PhotoEdit(last_photo, _labelled(last_photo.key, last_model, context)))
            return game, (*requests, *more)
    return game, requests


def undo_requests(earlier: Match | None, current: Match | None) -> tuple[Request, ...]:
    """Gives back the photos and labels that the undone step changed."""
    if earlier is None or current is None or earlier.key != current.key:
        return ()
    return tuple(LabelPhoto(edit.before) for edit in reversed(current.photo_edits[len(earlier.photo_edits) :]))
