"""A bioship's power and drones, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.reasons import worded
from bot.display.text.story_bioships import pool_words
from rules.features.bioships.model import GROW_POWER, drones_biomass
from rules.features.bioships.orders import BioshipOrder, Grow, Power, empty_wombs, sharings
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(order: BioshipOrder) -> Phrase:
    match order:
        case Power():
            return Phrase("shares", "Share", f"its power: {pool_words(order.pools)}")
        case Grow():
            return Phrase("grows", "Grow", f"drones in {order.womb or 'an empty womb'}")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    for purpose, order in sharings(view, ship, sheet.get("plot", [])).items():
        yield Offer(order, worded(purpose), pool_words(order.pools))
    for womb in empty_wombs(view, ship):
        yield Offer(Grow(ship.id, womb), detail=f"takes {GROW_POWER} power and {drones_biomass(ship.design)} biomass")
