"""Plots and mid-turn changes, in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import chance, manoeuvre_words
from rules.advice.paths import plotted
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move, spell_manoeuvre
from rules.orders.sheet import Sheet
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: Move) -> Phrase:
    ship = view.ships[order.unit]
    return Phrase(
        manoeuvre_words(order.manoeuvre, ship.velocity) + _cost(view, ship, order.manoeuvre),
        spell_manoeuvre(order.manoeuvre),
    )


def _cost(view: View, ship: Ship, manoeuvre: Manoeuvre) -> str:
    if ship.stores.decoy_cef is not None:
        plot, change = (manoeuvre, STEADY) if view.window == "plot" else (ship.now.plot, manoeuvre)
        fuel = view.movement.decoy_fuel(plot, change)
        return f", spending {fuel} of its {ship.stores.decoy_cef} fuel in this turn"
    if view.window == "plot":
        left = ship.thrust - view.movement.cost(ship, manoeuvre)
        return "" if helm.change_bar(ship) else f", leaving {left or 'no'} thrust for mid-turn"
    if manoeuvre == STEADY or ship.decoy:
        return ""
    return f", with a risk of {chance(helm.drive_risk(ship))} that this fails and harms the drive"


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    if view.window == "plot" and not ship.decoy:
        now = plotted(view, ship, sheet)
        label = "Do not roll" if now.roll else "Roll over"
        yield Offer(
            Move(ship.id, replace(now, roll=not now.roll)), label, "swaps port and starboard arcs, for 1 thrust", "roll"
        )
