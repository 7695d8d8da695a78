"""Sweeps, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from rules.basics.text import count
from rules.features.cloaks.orders import Sweep
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import sweeps
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(order: Sweep) -> Phrase:
    if order.fire_controls:
        return Phrase("sweeps,", "Sweep,", f"with {count(order.fire_controls, 'fire control')}")
    return Phrase("sweeps", "Sweep")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    """One by fire controls may take several ships, so it is in `bot.display.panel.sweep_offer`."""
    if "cloaks" in view.field.options and not sweeps(ship, sheet.get(view.window, [])):
        yield Offer(Sweep(ship.id), "Sweep for cloaked ships with its sensors")
