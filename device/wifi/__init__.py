"""The Pi's Wi-Fi: a service of its own that works NetworkManager, and the table's link to it.

The service stays small by importing nothing of the game, so this file imports nothing.
"""
