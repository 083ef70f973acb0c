"""Creationary on the screen."""

from brickref.device.games.creationary.scenes import models, turn
from brickref.device.screen.scene import Scenes, ScreenScene

SCENES: Scenes = {
    "roll": ScreenScene(turn.draw_roll),
    "category": ScreenScene(turn.draw_category, in_colour=True),
    "timer": ScreenScene(turn.draw_timer, in_colour=True, has_clock=True),
    "peek": ScreenScene(turn.draw_peek),
    "model": ScreenScene(models.draw_question, with_scores=False),
    "vote": ScreenScene(models.draw_vote, with_scores=False),
}
