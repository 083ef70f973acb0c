"""Draws made-up battlefields and trains the figure finder's network on them. See `train.py`."""
