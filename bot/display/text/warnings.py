"""Warnings about a sheet: orders that are expected to fail or that have a price, and ships about to be lost."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.hooks import added
from bot.display.text.markup import code, escape, sentence
from bot.display.text.reasons import worded
from bot.display.text.words import call, chance, manoeuvre_words, some_of, weapons_named
from rules.advice.forecast import Forecast, why_no_gun_fires
from rules.advice.peril import SAFE, Peril
from rules.advice.safety import Hazard, hazards, way_out_text
from rules.basics.windows import MID_TURN, Window
from rules.mechanics.movement import helm
from rules.orders.families.gunnery import Fire, FireAtWill
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import of_type, spell
from rules.orders.sheet import Refusal, Sheet, reopen
from rules.pieces.motion import STEADY
from rules.views.view import View


def doubts(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """For every ship, or only one. Of a ship that cannot fire at all, the forecast says so itself."""
    for order in sheet.get(ahead.view.window, []) if ahead.refused else ():
        unable = isinstance(order, Fire | FireAtWill) and why_no_gun_fires(ahead.view.ships[order.unit])
        if only in (None, order.unit) and not unable:
            yield from filter(None, [early_doubt(view, ahead, order, ahead.view.window)])
    yield from added(lambda feature: feature.doubts(ahead))
    yield from _given_away(view, sheet, ahead, only)


def early_doubt(view: View, ahead: Forecast, order: Order, window: Window) -> str:
    """Why an order for a fire window that has not opened is expected to fail; empty if it is not."""
    refusal = next((one for one in _refusals(ahead, order, window) if one.text == spell(order)), None)
    if not refusal:
        return ""
    reason = escape(worded(refusal.reason))
    if not isinstance(order, Fire):
        return f"{code(refusal.text, 60)} looks set to fail: {sentence(reason)}"
    for track in (order.unit, order.target):
        reason = reason.replace(track, call(view, track))
    at_it = (one for one in of_type(ahead.orders, Fire, order.unit) if one.target == order.target)
    some_fire = any(set(one.weapons) & set(order.weapons) for one in at_it)
    guns = f" with {weapons_named(view.ships[order.unit].design, order.weapons)}" if order.weapons else ""
    fire = f"{call(view, order.unit)}'s fire at {call(view, order.target)}{guns}"
    return f"{fire} looks set to fail{' in part' if some_fire else ''}: {sentence(reason)}"


def _refusals(ahead: Forecast, order: Order, window: Window) -> Sequence[Refusal]:
    """Beyond the forecast's own half-turn, only what stops a ship for the whole turn can be foreseen."""
    if window == ahead.view.window:
        return ahead.refused
    ship = ahead.view.ships.get(order.unit)
    for_this_phase = any(one.fires_alone and one.unit == order.unit for one in ahead.orders)
    if not ship or for_this_phase or not why_no_gun_fires(ship):
        return ()
    return reopen(replace(ahead.view, window=window), {window: [order]}).refused


def _given_away(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """S5: the ships that their own orders, or auto fire, will identify to an enemy."""
    launching = {order.unit for order in sheet.get(view.window, []) if order.reveals}
    firing = {order.unit for order in of_type(ahead.orders, Fire)}
    ships = [ship for ship in view.own_fleet if only in (None, ship.id)]
    shown = [ship for ship in ships if ship.id in launching and view.is_unidentified(ship)]
    shown += [ship for ship in ships if ship.id in firing - launching and ahead.view.is_unidentified(ship)]
    if shown:
        yield f"This **identifies** {some_of([call(view, ship.id) for ship in shown], 3)} to the enemy."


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
