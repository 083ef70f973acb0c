"""The models as they are shown: one by one after a turn, all together at the end, and in the family's gallery."""

from collections.abc import Iterator

from msgspec.structs import replace

from brickref.game.games.creationary import house, photos
from brickref.game.games.creationary.labels import colour_of
from brickref.game.games.creationary.state import CreationaryContext, GalleryPhoto, Match, Model
from brickref.game.model.ending import Exhibit
from brickref.game.model.text import text, verbatim
from brickref.game.model.values import Frozen

MOST_EXHIBITS = 24


class Entry(Frozen, frozen=True):
    """One model of the exhibition. It has no `id` if nobody has said whose it is."""

    id: str | None
    builder: str
    exhibit: Exhibit


def _builder(photo: GalleryPhoto, context: CreationaryContext) -> str:
    """The builder's name as it is today."""
    player = context.roster.with_id(photo.player) if photo.player else None
    return player.name if player else photo.builder


def of_photo(photo: GalleryPhoto, game: Match | None, context: CreationaryContext) -> Exhibit:
    """A photo with its word, or else its category. Without the photo, as on a second screen, an emoji stands in."""
    builder = _builder(photo, context)
    player = context.roster.called(builder)
    colour = (game and colour_of(builder, game.setup)) or (player.colour if player else None)
    unnamed = house.face_name(photo.origin.category) if photo.origin else text("a_model")
    label = verbatim(photo.word) if photo.word else unnamed
    return Exhibit(label, verbatim(builder) if builder else None, "🧱", photo.name, colour)


def of_model(game: Match, model: Model, photo: GalleryPhoto | None, context: CreationaryContext) -> Exhibit:
    card = model.card
    word = card.word_in(context.preferences.language) if card else photo and photo.word
    return Exhibit(
        verbatim(word) if word else house.face_name(model.category),
        verbatim(model.builder),
        (card and card.picture) or game.rules.look(model.category).picture,
        photo.name if photo else None,
        colour_of(model.builder, game.setup),
    )


def _all_entries(game: Match, context: CreationaryContext) -> Iterator[Entry]:
    tonight: dict[str, GalleryPhoto] = {}
    for photo in photos.visible(game, context):
        if photo.origin and photo.origin.evening == game.evening:
            tonight.setdefault(photo.origin.build or photo.key, photo)
    for id, model in {model.origin.build: model for model in reversed(game.log)}.items():
        yield Entry(id, model.builder, of_model(game, model, tonight.pop(id or "", None), context))
    for id, photo in tonight.items():
        yield Entry(id if photo.builder else None, _builder(photo, context), of_photo(photo, game, context))


def entries(game: Match, context: CreationaryContext) -> tuple[Entry, ...]:
    """This game's models, the latest first, and then the other photos of this evening.

    If there are too many, those without a photo are left out first.
    """
    everything = list(_all_entries(game, context))
    kept = sorted(everything, key=lambda entry: entry.exhibit.photo is None)[:MOST_EXHIBITS]
    return tuple(entry for entry in everything if entry in kept)


def empty_frame(game: Match, context: CreationaryContext) -> Entry | None:
    """The model that the camera is waiting for, with a camera in place of its photo."""
    model = next(iter(photos.awaited(game, context)), None)
    if model is None or context.box.gallery_full:
        return None
    return Entry(model.origin.build, model.builder, replace(of_model(game, model, None, context), picture="📷"))


def after_turn(game: Match, context: CreationaryContext) -> Exhibit | None:
    """The latest photo of the turn that has just ended, or until there is one, its empty frame."""
    if (photo := next(iter(photos.of_last_turn(game, context)), None)) is None:
        return frame.exhibit if (frame := empty_frame(game, context)) else None
    model = next((model for model in photos.last_models(game) if model.origin == photo.origin), None)
    return of_model(game, model, photo, context) if model else of_photo(photo, game, context)
