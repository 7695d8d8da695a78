"""What each family's module gives."""

from typing import NamedTuple

from bot.display.taps import PagePath
from rules.orders.listing import Order
from rules.orders.picks import Part


class Phrase(NamedTuple):
    """What a unit does under an order: the echo says `launches R1a`, and a menu `Launch R1a`."""

    does: str
    do: str
    rest: str = ""
    subject: str = ""
    """Where it is not the unit."""


class Offer(NamedTuple):
    """A choice for a ship's menu of other orders. An order is shown only if it would be accepted."""

    choice: Order | PagePath
    label: str = ""
    """Left out, it is the order's phrase."""
    detail: str = ""
    part: Part | None = None
