from brickref.device.i18n.marks import phrase, plural

PHRASES = {
    "game_race": phrase("Race to ten"),
    "race_start": phrase("Ready, steady, go!"),
    "race_how_far": phrase("How far?"),
    "race_steps": plural("{count} step", "{count} steps"),
    "race_goal": phrase("Steps to the goal"),
    "race_head_start": phrase("Head start for the tortoise"),
    "race_sprint": phrase("Sprint"),
}
