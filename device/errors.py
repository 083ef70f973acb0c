"""How a command tells its user that something is wrong."""

import re
import sys

_LOGIN = re.compile(
    r"""(?<=[A-Za-z]{3}:) (?!//name:password@) [/\\]\S*[@=]\S*  # after http:, even if it was made into a path
    | (?<=\w:) (?!password@) [^\s/\\]+@\S*                      # after a user's name, with no http:
    """,
    re.VERBOSE,
)


class BadInput(Exception):
    """The message is one sentence with the cause and the fix. The command ends with status 2."""


def complain(sentence: object) -> None:
    """Prints the sentence. A camera's address that was typed in the wrong place is left out, for its password."""
    print(f"brickref: {_LOGIN.sub('…', str(sentence))}", file=sys.stderr)
