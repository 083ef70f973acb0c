"""How a command tells its user that something is wrong."""

import sys


class BadInput(Exception):
    """The message is one sentence with the cause and the fix. The command ends with status 2."""


def complain(sentence: object) -> None:
    print(f"brickref: {sentence}", file=sys.stderr)
