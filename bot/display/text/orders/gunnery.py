"""Fire orders, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call, weapons_named
from rules.basics.text import count
from rules.features.bioships.orders import stinger_power
from rules.orders.families.gunnery import Fire, FireAtWill, GunneryOrder, Hold
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: GunneryOrder) -> Phrase:
    match order:
        case Fire():
            system = f", needling {order.system}" if order.system else ""
            weapons = weapons_named(view.ships[order.unit].design, order.weapons) or "all that bears"
            weapons += (
                f" ({count(order.dice, 'die', 'dice')})" * bool(stinger_power(order))
                + " with a leech" * order.special_load
            )
            return Phrase("fires", "Fire", f"{weapons} at {call(view, order.target)}{system}")
        case FireAtWill():
            return Phrase("fires", "Fire", "its other guns at will")
        case Hold():
            return Phrase("holds", "Hold", "its fire")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    """Its orders have menus of their own, in `bot.display.panel.combat_menus`."""
    yield from ()
