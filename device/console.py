"""Tells whoever started the program what is wrong and how phones join, once for each change."""

import logging
import sys

from brickref.device.errors import complain
from brickref.device.parts import News
from brickref.device.words import Words
from brickref.game.text import Text


class Console:
    def __init__(self, *, join_url: bool) -> None:
        """The address holds the join code, so it is printed only where there may be no screen to show it."""
        logging.basicConfig(level=logging.WARNING, format="brickref: %(message)s", stream=sys.stderr)
        self._wants_url, self._url = join_url, ""
        self._problems: tuple[Text, ...] = ()

    def follow(self, news: News) -> None:
        for problem in news.public.problems:
            if problem not in self._problems:
                complain(Words().say(problem))
        self._problems = news.public.problems
        url = news.table.status.join_url
        if url and url != self._url and (self._wants_url or news.table.status.problems.get("screen")):
            self._url = url
            print(f"Phones can join at {url}", flush=True)

    def close(self) -> None:
        pass
