"""The phone's form that starts a campaign, goes on with one, or starts one adventure on its own."""

from msgspec.structs import replace

from brickref.game.games.adventure import campaigns, dealing, party
from brickref.game.games.adventure.commands import NewAdventure, NewCampaign
from brickref.game.games.adventure.quest_play import empty_battle
from brickref.game.games.adventure.script import AdventureBox, worded
from brickref.game.games.adventure.state import Adventures
from brickref.game.games.battle import catalogue, owners
from brickref.game.games.battle.forms import recruits
from brickref.game.model.form import Field, Form, Option, as_json, field_of, form_of
from brickref.game.model.rules import Context
from brickref.game.model.text import text


def set_up(state: Adventures, context: Context[AdventureBox]) -> Form:
    """The phone's form for starting to play.

    The value of `story` is the command to send. The other fields are added to it, if it takes them.
    """
    names = {each.number: campaigns.name_of(each) for each in state.campaigns}
    titles = {key: worded(script.title, context.preferences.language) for key, script in context.box.scripts.items()}
    going_on = tuple(
        Option({"type": "open_campaign", "campaign": number}, text("adventure_go_on_with", name=name))
        for number, name in names.items()
    )
    new = Option({"type": "new_campaign"}, text("adventure_new_campaign"))
    start = {"type": "new_adventure", "players": as_json(owners.to_be_dealt(context.party))}
    alone = tuple(
        Option(start | {"adventure": key}, text("adventure_only_this", title=title)) for key, title in titles.items()
    )
    story = Field("story", "one_of", text("adventure_which_story"), options=(*going_on, new, *alone))
    heroes = recruits(catalogue.guys(empty_battle(context)))
    offer = sorted((each.value for each in heroes if not each.barred), key=lambda key: key not in party.USUAL)
    form = form_of(
        NewCampaign(dealing.suggested(offer, context.party)), "name", "party", "difficulty", lists={"guys": heroes}
    )
    name, *others = form.fields
    shown = (
        story,
        replace(name, when={"story": (new.value,)}),
        *(replace(each, when={"story": tuple(option.value for option in (new, *alone))}) for each in others),
        field_of(NewAdventure, "quick", optional=False, when={"story": tuple(option.value for option in alone)}),
    )
    return Form(shown, {"story": story.options[0].value, **form.values, "quick": state.prefers_quick})
