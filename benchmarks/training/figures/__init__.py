"""Draws made-up battlefields and trains the figure finder's network on them. See `__main__.py`."""
