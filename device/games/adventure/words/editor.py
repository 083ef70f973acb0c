"""What the adventure editor offers and says. Its goals, titles and stories are written into the family's files."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    # What a thing can be
    "editor_hero": phrase("Hero"),
    "editor_wall": phrase("Wall"),
    "editor_treasure": phrase("Treasure"),
    "editor_home": phrase("Our home"),
    "editor_friend": phrase("Friend"),
    "editor_castle": phrase("Castle"),
    "editor_goblin": phrase("Goblin"),
    "editor_mouse": phrase("Mouse"),
    "editor_troll": phrase("Troll"),
    # Goals
    "editor_goal_fetch": phrase("Bring the treasure home"),
    "editor_goal_beat": phrase("Beat all the monsters"),
    "editor_goal_open": phrase("Open the treasure chest"),
    "editor_goal_escape": phrase("Get everyone home"),
    "editor_goal_rescue": phrase("Bring your friend home"),
    "editor_goal_guard": phrase("Guard the castle"),
    "editor_step_find": phrase("Find the treasure"),
    "editor_step_found": phrase("The treasure is yours. How it glitters!"),
    "editor_step_meet": phrase("Get to your friend"),
    # Titles and stories
    "editor_title_fetch": phrase("The Treasure Hunt"),
    "editor_title_beat": phrase("Monster Trouble"),
    "editor_title_open": phrase("The Locked Chest"),
    "editor_title_escape": phrase("The Long Way Home"),
    "editor_title_rescue": phrase("To the Rescue!"),
    "editor_title_guard": phrase("Hold the Castle!"),
    "editor_story_fetch": phrase("Somebody has pinched our treasure. We want it back before supper!"),
    "editor_story_beat": phrase("The monsters have eaten all our pancakes. That was a big mistake!"),
    "editor_story_open": phrase("Something is rattling in the old chest. What can it be?"),
    "editor_story_escape": phrase("It is getting dark, and something is growling. Quick, home!"),
    "editor_story_rescue": phrase("Our friend went out for ice cream, and never came back."),
    "editor_story_guard": phrase("Here they come! They want our castle, but they shall not have it."),
    "editor_story_night": phrase("It was a dark and stormy night, and the heroes were still in their pyjamas."),
    "editor_story_map": phrase("An old map fell out of a sock. It says: only for the very brave."),
    # What stands in the way
    "editor_no_hero": phrase("There is no hero yet. Put one on the map."),
    "editor_no_goal": phrase("The goal needs something that is not on the map. Pick a goal again."),
    "editor_no_story": phrase("The adventure needs a name and a line of story. Add them."),
    "editor_in_a_wall": phrase("{name} is stuck in a wall. Move one of them."),
    "editor_walled_off": phrase("Walls block every way to the goal. Leave a gap."),
    "editor_not_tried": phrase("Brickref could not try it out. You can still play it."),
    "editor_saved_beside": phrase("Someone else has changed that adventure meanwhile, so yours is saved as {name}."),
}
