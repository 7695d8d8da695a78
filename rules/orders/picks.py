"""An order picked from a menu, as the menu holds it."""

import zlib
from collections.abc import Iterable
from string import ascii_lowercase
from typing import Literal, NamedTuple

from rules.orders.order import BaseOrder, spell

Part = Literal["turn", "accel", "roll", "towards", "amount", "face", "at", "x", "y", "heading", "velocity", "cloaked"]


class Pick(NamedTuple):
    text: str
    scope: Literal["alone", "adding", "all", "withdraw", "shorthand", "undo"] = "alone"
    """As a message of its own; on top of the unit's other fire; for every ship that can take it; the orders to take
    off the sheet; a wish that a feature turns into orders; or the version of the sheet whose last change to undo."""
    part: Part | None = None
    """The one part of a move or deployment that it changes. The rest comes from the sheet, which may be newer."""

    def withdraws(self, order: BaseOrder) -> bool:
        kinds, *units = self.text.split()
        return self.text == fingerprint(order) or (
            type(order).__name__ in kinds.split(",") and (order.unit.rstrip(ascii_lowercase) in units or not units)
        )


def fingerprint(order: BaseOrder) -> str:
    return f"{zlib.crc32(spell(order).encode()):x}"


def withdrawal(kinds: Iterable[type[BaseOrder]], *units: str) -> Pick:
    """Of every order of those kinds, for those ships and their groups, or else for any."""
    return Pick(" ".join([",".join(kind.__name__ for kind in kinds), *units]), "withdraw")
