"""The scenes of the table itself, and those that any game may use."""

from brickref.device.screen.scene import Scenes, ScreenScene
from brickref.device.screen.scenes import cameras, join_code, menus, player, ranges, table_test, winner

SCENES: Scenes = {
    "home": ScreenScene(join_code.draw_home, with_scores=False),
    "who": ScreenScene(menus.draw_menu, with_scores=False),
    "player": ScreenScene(player.draw, with_scores=False),
    "join": ScreenScene(join_code.draw_join, with_scores=False),
    "network": ScreenScene(join_code.draw_network, with_scores=False),
    "menu": ScreenScene(menus.draw_menu),
    "camera": ScreenScene(menus.draw_menu),
    "cameras": ScreenScene(cameras.draw, with_scores=False),
    "checks": ScreenScene(menus.draw_checks, with_scores=False),
    "table_test": ScreenScene(table_test.draw, with_scores=False),
    "winner": ScreenScene(winner.draw, with_scores=False),
    "range": ScreenScene(ranges.draw, with_scores=False),
}
