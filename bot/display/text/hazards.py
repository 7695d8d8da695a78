"""Warnings that a ship is about to be lost, with the order that gives it the best chance."""

from bot.display.text.markup import code
from bot.display.text.words import call, chance, manoeuvre_words
from rules.advice.peril import SAFE, Peril
from rules.advice.safety import Hazard, hazards, way_out_text
from rules.basics.windows import MID_TURN
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.motion import STEADY
from rules.views.view import View


def hazard_lines(view: View, sheet: Sheet) -> list[str]:
    return [hazard_line(view, one) for one in hazards(view, sheet)]


def hazard_line(view: View, hazard: Hazard) -> str:
    return f"{_danger(view, hazard)} {_advice(view, hazard)}"


def _danger(view: View, hazard: Hazard) -> str:
    name, peril = call(view, hazard.ship), hazard.peril
    if peril.leaves_at_once:
        price = "" if view.ships[hazard.ship].decoy else " The enemy then scores half of what is left of it."
        return f"**{name} will leave the table**, and not come back.{price}"
    risk = f"its risk of being lost is {chance(peril.lost)}"
    if peril.at_once:
        return f"**{name} is flying into an asteroid**, and {risk}."
    when = "From there" if view.window == "deploy" else "After this move"
    cannot = "is too fast to" if view.ships[hazard.ship].rated_thrust else "has no thrust to"
    if peril.wrecked:
        return f"{when} **{name} {cannot} get clear of an asteroid**, and {risk}."
    return f"{when} **{name} {cannot} stay on the table**, and will fly off it for good in a later turn."


def _advice(view: View, hazard: Hazard) -> str:
    if view.window == "deploy":
        return "Start it slower, or face it another way."
    if hazard.from_early_change:
        return f"That comes of its mid-turn change, which {code(f'adjust: {hazard.ship} steady')} takes back."
    if not hazard.way_out:
        return "No other move that is open to it does better."
    ship, (move,) = view.ships[hazard.ship], of_type(hazard.way_out, Move)
    doing = f"it {manoeuvre_words(move.manoeuvre, ship.velocity)} ({code(way_out_text(view, hazard))})"
    if hazard.remaining != SAFE:
        return f"No move is safe. The least bad is that {doing}, {_what_remains(hazard.remaining)}."
    again = ", and steers again next turn" if hazard.must_steer_again else ""
    if view.window in MID_TURN and move.manoeuvre != STEADY and not ship.decoy:
        return f"It gets clear if {doing}{again}, unless that fails its drive check ({chance(helm.drive_risk(ship))})."
    return f"It is safe if {doing}{again}."


def _what_remains(peril: Peril) -> str:
    if peril.lost < 1:
        return f"with a risk of {chance(peril.lost)}"
    if peril.wrecked == 1:
        return "which only puts off the crash"
    return "which leaves the table in one piece" if peril.at_once == 1 else "which keeps it on the table for now"
