"""The camera as the game sees it: its reports become commands, and the game's needs become its requests."""

from brickref.device.sight.link import Eye, Sight

__all__ = ["Eye", "Sight"]
