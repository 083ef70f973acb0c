"""Changing the rules with one button. Each change returns to the summary, which shows it."""

from msgspec.structs import replace

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import house
from brickref.game.games.creationary.house import HouseRules
from brickref.game.games.creationary.labels import opener
from brickref.game.games.creationary.state import AGAINST_CLOCK, CreationaryContext, Setup
from brickref.game.model import form_menu
from brickref.game.model.commands import Open
from brickref.game.model.form import Field, Form, Option, Values, as_json, changed, form_of
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text, verbatim

RULES = Open("rules")
ENDINGS = ((1, 0), (2, 0), (3, 0), (0, 3), (0, 5), (0, 10))  # rounds, target
POINTS = ((1, 1, 1), (1, 2, 3))  # easy, medium, hard


def rule_menu(plan: Setup, opened: Open, context: CreationaryContext) -> Prompt | None:
    if opened == Open("presets"):
        return _presets(plan, context)
    if opened.menu != RULES.menu:
        return None
    # A tile can also take a category of the family's other house rules.
    elsewhere = {name: look for preset in context.box.house_rules for name, look in preset.new_categories.items()}
    known = replace(plan.rules, new_categories=house.IDEAS | elsewhere | plan.rules.new_categories)
    form = _form(plan, form_of(plan.rules, lists=house.lists(known, context.status.taught)))

    def change(changes: Values) -> do.ShowSetup:
        rules = _with_categories(changed(plan.rules, changes.get("ending", changes)), plan.rules, known)
        # Changed rules are no longer the preset that they began as.
        return do.ShowSetup(plan if rules == plan.rules else replace(plan, rules=replace(rules, name=None)))

    if opened.about:
        return form_menu.menu(form, change, RULES, opened)
    return Prompt(text("setup_rules"), choices=(*_keeping(plan, context), *form_menu.choices(form, change, RULES)))


def _form(plan: Setup, form: Form) -> Form:
    """The form of the rules that matter in this mode. To save presses, it offers a few endings, points and guesses."""
    rules = plan.rules
    endings = (Option({"rounds": r, "target": t}, house.ending_words(r, t)) for r, t in ENDINGS)
    points = (house.Points(*each, rules.points.double) for each in POINTS)
    by_key = {field.key: field for field in form.fields}
    by_key["rounds"] = Field("ending", "one_of", text("setup_ending"), picture="🏁", options=tuple(endings))
    offered = tuple(Option(as_json(each), house.point_words(each)) for each in points)
    by_key["points"] = replace(by_key["points"], kind="one_of", options=offered, fields=())
    by_key["guesses"] = replace(by_key["guesses"], kind="one_of")
    unused = ("minutes", "rounds", "points") if plan.mode == AGAINST_CLOCK else ("clock_minutes",)
    fields = tuple(field for key, field in by_key.items() if key not in (*unused, "target"))
    return Form(fields, form.values | {"ending": {"rounds": rules.rounds, "target": rules.target}})


def _with_categories(rules: HouseRules, before: HouseRules, known: HouseRules) -> HouseRules:
    """Adds a new category when a tile is given it, and drops it when it is taken off the die."""
    wanted = {*rules.faces, *(name for name in before.new_categories if name not in before.faces)}
    categories = before.new_categories | known.new_categories
    return replace(rules, new_categories={name: look for name, look in categories.items() if name in wanted})


def _keeping(plan: Setup, context: CreationaryContext) -> tuple[Choice, ...]:
    differs = plan.rules != HouseRules()
    offers = (
        (differs and not plan.rules.name, Choice(text("save_house_rules"), do.SaveRules(), "💾")),
        (differs or context.box.house_rules, opener("setup_presets", "📜", "presets")),
    )
    return tuple(choice for offered, choice in offers if offered)


def _presets(plan: Setup, context: CreationaryContext) -> Prompt:
    def play_by(rules: HouseRules) -> do.ShowSetup:
        return do.ShowSetup(replace(plan, rules=rules, overridden=()))

    saved = (Choice(verbatim(preset.name or ""), play_by(preset)) for preset in context.box.house_rules)
    return Prompt(
        text("setup_presets"), choices=(*saved, Choice(text("rules_of_the_box"), play_by(HouseRules()), "📦"))
    )
