"""Warnings of a ship that its orders put in peril, each with its way out."""

from collections.abc import Sequence

from bot.display.text.advice import WayOut, for_ship
from bot.display.text.lines import Line, Need
from bot.display.text.markup import code
from bot.display.text.words import (
    a_few,
    call,
    capitalised,
    chance,
    described,
    grouped,
    manoeuvre_words,
)
from rules.advice.safety import Hazard, hazards, way_out_text
from rules.basics.text import listed
from rules.basics.windows import MID_TURN
from rules.doctrine.peril import SAFE, Peril
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.motion import STEADY, Manoeuvre
from rules.views.view import View


def hazard_lines(view: View, sheet: Sheet) -> list[str]:
    return [hazard_line(view, one) for one in hazards(view, sheet)]


def hazard_line(view: View, hazard: Hazard) -> str:
    return WayOut(f"{_danger(view, hazard)} {_advice(view, hazard)}", _way_out(view, hazard))


def perils(view: View, sheet: Sheet) -> list[Line]:
    """All in one, so that a prompt with little room still names the ships and offers their ways out."""
    found = hazards(view, sheet)
    if not found:
        return []
    orders = {label: order for one in found for label, order in _way_out(view, one).items()}
    names = a_few((described(view, one.ship) for one in found), 6)
    causes = {"to an asteroid" if one.peril.wrecked else "off the table": None for one in found}
    brief = capitalised(f"**{names} may be lost {listed(list(causes), 'or')}.**")
    text = "\n".join(hazard_line(view, one) for one in found)
    return [Line(WayOut(text, orders), Need.DECISION + 2, WayOut(brief, orders))]


def helm_words(manoeuvre: Manoeuvre) -> str:
    """Short, for a button: `port 2, faster by 1`."""
    if manoeuvre.items or manoeuvre.roll:
        return manoeuvre_words(manoeuvre, None)
    turn = f"{'starboard' if manoeuvre.turn > 0 else 'port'} {abs(manoeuvre.turn)}" if manoeuvre.turn else ""
    pace = f"{'faster' if manoeuvre.accel > 0 else 'slower'} by {abs(manoeuvre.accel)}" if manoeuvre.accel else ""
    return ", ".join(filter(None, [turn, pace])) or "hold course"


def rescued(view: View, rescues: Sequence[Order]) -> str:
    """What the helm did unasked."""
    by_ship = grouped(of_type(rescues, Move), lambda move: move.unit)
    moves = {ship: ", then ".join(helm_words(move.manoeuvre) for move in some) for ship, some in by_ship.items()}
    return f"the helm steered {a_few((f'{described(view, ship)} ({how})' for ship, how in moves.items()), 4)}"


def _way_out(view: View, hazard: Hazard) -> dict[str, str]:
    if hazard.from_early_change:
        return {for_ship(view, hazard.ship, "no mid-turn change"): way_out_text(view, hazard)}
    moves = of_type(hazard.way_out, Move)
    return {for_ship(view, hazard.ship, helm_words(move.manoeuvre)): way_out_text(view, hazard) for move in moves}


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
        return f"That comes of its mid-turn change, which {code(way_out_text(view, hazard))} takes back."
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
