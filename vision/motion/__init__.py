"""What moved, when each part of the table is at rest, and how a thing came to its place. It knows nothing of dice.

All of it works on a `SmallFrame`: a very small copy of the frame, whose pixels are called cells.
"""
