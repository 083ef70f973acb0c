"""What the table says and offers about photos between two turns, and after the last."""

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import exhibition, photos
from brickref.game.games.creationary.labels import name_choice, opener
from brickref.game.games.creationary.state import CreationaryContext, GalleryPhoto, Match
from brickref.game.model.commands import Back, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim

TAKE_PHOTO = opener("offer_photo", "📷", "photo")
MAKE_ROOM = opener("make_room", "🖼️", "photo")
NO_PHOTO = Choice(text("no_photo"), Back(), "🚫")


def invitation(game: Match, context: CreationaryContext) -> tuple[Text, ...]:
    """Calls up the next model, or says why it cannot be kept."""
    if not (awaited := photos.awaited(game, context)):
        return ()
    if context.box.gallery_full:
        return (text("full_so_no_photo"),)
    return (text("show_your_model", player=awaited[0].builder),)


def _remove(photo: GalleryPhoto) -> Choice:
    return Choice(text("remove_photo"), do.RemovePhoto(photo.name), "🗑️")


def likeliest(game: Match, context: CreationaryContext) -> Choice | None:
    """The one thing that the players may want to do about the last turn's photos."""
    if photos.unclaimed(game, context):
        return opener("whose_photo", "❓", "whose")
    if photos.awaited(game, context) and context.box.gallery_full:
        return MAKE_ROOM
    if kept := photos.of_last_turn(game, context):
        return _remove(kept[0])
    return TAKE_PHOTO if photos.can_take(game, context) else None


def corrections(game: Match, context: CreationaryContext) -> tuple[Choice, ...]:
    """All that can be put right about the latest photo, in one step each."""
    if not (kept := photos.of_last_turn(game, context)):
        return ()
    others = (model.builder for model in photos.last_models(game) if model.origin != kept[0].origin)
    claims = (Choice(text("built_by", player=name), do.ClaimPhoto(name, kept[0].name), "🔄") for name in others)
    return (_remove(kept[0]), *claims)


def options(game: Match, context: CreationaryContext) -> tuple[Choice, ...]:
    take = (TAKE_PHOTO,) if photos.can_take(game, context) else ()
    if not game.winners:
        return (*corrections(game, context), *take)
    remove = (opener("remove_a_photo", "🗑️", "remove_photo"),) if _removable(game, context) else ()
    return (*corrections(game, context)[1:], *take, *remove)


def menu(game: Match, opened: Open, context: CreationaryContext) -> Prompt | None:
    match opened.menu, opened.about:
        case "photo", () if photos.can_take(game, context):
            return _full(context) if context.box.gallery_full else _viewfinder(game)
        case "whose", ():
            return whose(game, context)
        case "remove_photo", () if game.winners and (choices := _removable(game, context)):
            return Prompt(text("remove_which_photo"), picture="🗑️", choices=choices)
    return None


def whose(game: Match, context: CreationaryContext) -> Prompt | None:
    """Asks whose model a photo shows, if there is one that nobody has claimed."""
    if (photo := next(iter(photos.unclaimed(game, context)), None)) is None:
        return None
    language = context.preferences.language
    names = (
        name_choice(
            model.builder,
            game.setup,
            do.ClaimPhoto(model.builder, photo.name),
            verbatim(model.card.word_in(language)) if model.card else None,
        )
        for model in photos.without_photo(game, context)
    )
    return Prompt(
        text("whose_photo"),
        "model",
        None if game.winners else text("or_roll_on", player=game.roller),
        choices=(*names, _remove(photo)),
        exhibit=exhibition.of_photo(photo, game, context),
    )


def _removable(game: Match, context: CreationaryContext) -> tuple[Choice, ...]:
    shown = (entry.exhibit for entry in exhibition.entries(game, context))
    return tuple(
        Choice(each.label, do.RemovePhoto(each.photo), each.picture, note=each.note, photo=each.photo)
        for each in shown
        if each.photo
    )


def _full(context: CreationaryContext) -> Prompt:
    """Shows the photo that would make room, so that nobody deletes it unseen."""
    oldest = next(reversed(context.box.photos), None)
    drop = Choice(text("drop_oldest_photo"), do.DropOldestPhoto(), "🗑️", stay=True)
    return Prompt(
        text("gallery_is_full"),
        "model",
        text("gallery_make_room"),
        choices=(NO_PHOTO, drop),
        exhibit=exhibition.of_photo(oldest, None, context) if oldest else None,
    )


def _viewfinder(game: Match) -> Prompt:
    title, builders = text("build_under_camera"), [model.builder for model in photos.last_models(game)]
    if len(builders) == 1:
        snap = Choice(text("snap_photo"), do.PhotographBuild(builders[0]))
        return Prompt(title, "camera", text("or_just_roll"), tap=snap, hold=NO_PHOTO, shows="live")
    choices = tuple(name_choice(builder, game.setup, do.PhotographBuild(builder)) for builder in builders)
    return Prompt(title, "camera", text("whose_photo"), choices=choices, shows="live")
