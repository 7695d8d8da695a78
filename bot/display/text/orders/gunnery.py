"""Fire orders, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call
from rules.basics.text import listed
from rules.orders.families.gunnery import Fire, GunneryOrder, Hold
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: GunneryOrder) -> Phrase:
    match order:
        case Fire():
            system = f", needling {order.system}" if order.system else ""
            return Phrase("fires", "Fire", f"{listed(order.weapons)} at {call(view, order.target)}{system}")
        case Hold():
            return Phrase("holds", "Hold", "its fire")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    """Its orders have menus of their own, in `bot.display.panel.combat_menus`."""
    yield from ()
