"""How a game's stored state is brought from one version of the format to the next."""

from collections.abc import Callable, Mapping
from typing import Any

Json = dict[str, Any]

# For each version, the step that makes the next version's JSON out of its JSON. A step may change its argument.
# A version needs no step if fields were only dropped, or added with a default.
Migrations = Mapping[int, Callable[[Json], Json]]
