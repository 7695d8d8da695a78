from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.orders.picks import Pick
from rules.orders.sheet import Sheet
from rules.views.view import View


class Shorthand(NamedTuple):
    """One tap that stands for several orders, or for part of one. They are worked out from the sheet as it then is."""

    word: str
    """It is in menus that live on in Discord."""
    spelt_out: Callable[[View, Sheet, Sequence[str]], str]

    def pick(self, *words: object) -> Pick:
        return Pick(" ".join(map(str, (self.word, *words))), "shorthand")
