"""Plots and mid-turn changes, in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import chance, manoeuvre_words
from rules.advice.after_moves import after_its_move
from rules.advice.paths import plotted
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move, spell_manoeuvre
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: Move) -> Phrase:
    return Phrase(manoeuvre_words(order.manoeuvre, view.ships[order.unit].velocity), spell_manoeuvre(order.manoeuvre))


def cost_words(view: View, sheet: Sheet, order: Move) -> str:
    """Of a move that is on the sheet, to follow its phrase."""
    ship, manoeuvre = view.ships[order.unit], order.manoeuvre
    if ship.stores.decoy_cef is not None:
        plot, change = (manoeuvre, STEADY) if view.window == "plot" else (ship.now.plot, manoeuvre)
        fuel = view.movement.decoy_fuel(plot, change)
        return f", spending {fuel} of its {ship.stores.decoy_cef} fuel in this turn"
    if view.window == "plot":
        moved = after_its_move(view, ship, sheet)
        if not moved.may(Act.CHANGE_COURSE):
            return ""
        return f", leaving {helm.uncommitted(moved) or 'no'} thrust for mid-turn"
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
