"""Following and squadrons, in words."""

from collections.abc import Iterator

from bot.display.text.markup import escape
from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call
from rules.orders.families.squadrons import Follow, SquadronOrder
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: SquadronOrder) -> Phrase:
    if isinstance(order, Follow):
        return Phrase("follows", "Follow", call(view, order.leader) if order.leader else "nobody")
    return Phrase("joins", "Join", f"squadron {escape(order.squadron)}" if order.squadron else "no squadron")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    """Its orders have menus of their own, in `bot.display.panel.doctrine_menus`."""
    yield from ()
