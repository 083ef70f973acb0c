"""Adventures on the screen. While the heroes and monsters act, the scenes are the battle's."""

from brickref.device.games.adventure.scenes import build, campaign_map, story
from brickref.device.screen.scene import Scenes, ScreenScene

SCENES: Scenes = {
    "adventure": ScreenScene(story.draw_set_up, with_scores=False, beside_map=lambda snapshot: True),
    "adventure_build": ScreenScene(build.draw, with_scores=False, has_clock=True, beside_map=lambda snapshot: True),
    "adventure_story": ScreenScene(story.draw, with_scores=False),
    "adventure_map": ScreenScene(campaign_map.draw, with_scores=False),
}
