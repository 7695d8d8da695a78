"""Warnings of orders that look set to fail, or to cost more than they seem to."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.hooks import added
from bot.display.text.blurbs import own_controls
from bot.display.text.markup import code, escape, sentence
from bot.display.text.reasons import worded
from bot.display.text.words import (
    call,
    known_as,
    some_of,
    system_names,
    weapons_named,
)
from rules.advice.forecast import Forecast, at_mid_turn, early_fire, why_no_gun_fires
from rules.advice.out_of_reach import too_far
from rules.basics.windows import Window
from rules.orders.families.gunnery import Fire, FireAtWill
from rules.orders.listing import Order
from rules.orders.order import of_type, spell
from rules.orders.sheet import Refusal, Sheet, reopen
from rules.views.facts import Departed, Dodged, GotThrough
from rules.views.view import View


def doubts(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """For every ship, or only one. Of a ship that cannot fire at all, the forecast says so itself."""
    failing = []
    for order in sheet.get(ahead.view.window, []) if ahead.refused else ():
        unable = isinstance(order, Fire | FireAtWill) and why_no_gun_fires(ahead.view.ships[order.unit])
        if only in (None, order.unit) and not unable:
            failing.append(early_doubt(view, ahead, order, ahead.view.window))
    yield from filter(None, dict.fromkeys(failing))
    yield from _short_of_controls(view, sheet, ahead, only)
    yield from added(lambda feature: feature.doubts(ahead))
    yield from _given_away(view, sheet, ahead, only)


def _short_of_controls(view: View, sheet: Sheet, ahead: Forecast, only: str | None) -> Iterator[str]:
    """In a fleet, only of the ships whose fire the player has chosen."""
    chosen = {order.unit for order in of_type(sheet.get(ahead.view.window, []), Fire)}
    for ship in view.own_fleet:
        is_wanted = ship.id == only if only else ship.id in chosen or len(view.own_fleet) == 1
        if is_wanted and (idle := ahead.undirected(ship)):
            guns = system_names([gun.id for gun in idle], ship.design, 2)
            yield f"{call(view, ship.id)} has no fire control left for {guns}: {own_controls(ship.design)}."


def early_doubt(view: View, ahead: Forecast, order: Order, window: Window) -> str:
    """Why an order for a fire window that has not opened is expected to fail; empty if it is not."""
    refusals = _refusals(ahead, order, window)
    refusal = next((one for one in refusals if one.text == spell(order)), None)
    if not refusal:
        return ""
    reason = escape(worded(refusal.reason))
    if not isinstance(order, Fire):
        return f"{code(refusal.text, 60)} looks set to fail: {sentence(reason)}"
    short = [call(view, unit) for unit, target in too_far(refusals).items() if target == order.target]
    if too_far([refusal]) and len(short) > 1:
        return f"{known_as(view, order.target)} looks set to be out of range for {some_of(short, 4)}."
    if order.target in view.contacts and order.target not in ahead.view.contacts:
        reason = f"{order.target} will be out of sight or gone, if it holds its course"
    reason = re.sub(rf"\b({order.unit}|{order.target})\b", lambda track: call(view, track[0]), reason)
    at_it = (one for one in of_type(ahead.orders, Fire, order.unit) if one.target == order.target)
    some_fire = any(set(one.weapons) & set(order.weapons) for one in at_it)
    guns = f" with {weapons_named(view.ships[order.unit].design, order.weapons)}" if order.weapons else ""
    fire = f"{call(view, order.unit)}'s fire at {call(view, order.target)}{guns}"
    return f"{fire} looks set to fail{' in part' if some_fire else ''}: {sentence(reason)}"


def _refusals(ahead: Forecast, order: Order, window: Window) -> Sequence[Refusal]:
    """Beyond the forecast's own half-turn, only its loss, or what stops a ship for the whole turn, can be foreseen."""
    if window == ahead.view.window:
        return ahead.refused
    endings = Dodged(order.unit, crashed=True), Departed(order.unit), GotThrough(order.unit)
    if any(ending in ahead.second_half for ending in endings):
        return early_fire(*at_mid_turn(ahead.view, ahead.sheet))[1]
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
