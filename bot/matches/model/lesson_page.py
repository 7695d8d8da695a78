from collections.abc import Iterable

import msgspec

from bot.display.message import Layer
from bot.display.taps import Section
from rules.basics.windows import Moment
from rules.orders.listing import Order
from rules.orders.order import spell


class LessonPage(msgspec.Struct, frozen=True, omit_defaults=True):
    """One screen of a tutorial. A window has one or more, and the last asks for its orders."""

    news: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    taps: tuple[str, ...] = ()
    section: Section = ""
    asks: tuple[str, ...] = ()
    """The orders that those taps give."""
    steers: bool = False
    """Whether a move is among them."""
    without: tuple[Layer, ...] = ()
    has_inset: bool = False
    teaches: tuple[str, ...] = ()
    """Its step, and the words and signs that it explains."""
    rolled_in: tuple[Moment, Moment] | None = None
    """The first and last windows of the news, if it has dice to show."""

    def is_obeyed_by(self, orders: Iterable[Order]) -> bool:
        return set(self.asks) <= set(map(spell, orders))
