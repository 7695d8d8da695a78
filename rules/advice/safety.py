"""The ships that a side's orders put in peril, and the move that gives each its best chance.

Warnings, Ready, a missed deadline and the captain all ask here.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.forecast import moves_ahead, next_turn_ahead
from rules.basics.windows import MOVING
from rules.doctrine.paths import as_deployed, path_with
from rules.doctrine.peril import SAFE, Peril, PerilSearch, one_for_each_course, peril
from rules.doctrine.unasked import as_it_will_be, leaders_first, with_doctrine
from rules.mechanics.movement import helm
from rules.orders.check import allowed
from rules.orders.families.moves import Move, intended_manoeuvre, paying_for, without_budgets, written_manoeuvre
from rules.orders.listing import Order
from rules.orders.order import as_ordered, of_type, spell, with_standing
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship, ThisTurn
from rules.views.view import View


class Hazard(NamedTuple):
    """A ship that its orders put in peril."""

    ship: str
    peril: Peril
    way_out: tuple[Order, ...] = ()
    """The smallest safe move or, with none, the least bad, with whatever pays for it. Empty if none is better."""
    remaining: Peril = SAFE
    """With that order."""
    must_steer_again: bool = False
    """That order is safe only if the next turn has one too."""
    from_early_change: bool = False
    """Its plot is safe, and the mid-turn change that is written with it is not."""


def hazard(view: View, ship: Ship, orders: Sequence[Order] = ()) -> Hazard | None:
    """In a moving window, whose orders these are, doctrine's included."""
    flown = as_ordered(view, ship, orders)
    worst = peril(view, flown, intended_manoeuvre(view, ship, orders))
    if worst == SAFE or any(order.cancels_others for order in orders if order.unit == ship.id):
        return None
    found, best, others = Hazard(ship.id, worst), worst, without_budgets(orders)
    search = PerilSearch(view, flown)
    manoeuvres = helm.legal_manoeuvres(view.movement, ship, view.window)
    for manoeuvre in one_for_each_course(manoeuvres, lambda one: path_with(view, ship, one)[-1]):
        move = Move(ship.id, manoeuvre)
        remaining = search.of(manoeuvre) if allowed(view, move, others) else worst
        if remaining < best:
            found, best = Hazard(ship.id, worst, tuple(paying_for(view, move, orders)), remaining), remaining
            if best == SAFE:
                return found._replace(must_steer_again=search.coasting_after(manoeuvre) != SAFE)
    return found


def rescue(view: View, ship: Ship, orders: Sequence[Order] = ()) -> tuple[Order, ...]:
    """The ship's way out, if it needs one and has one."""
    found = hazard(view, ship, orders) if view.window in MOVING else None
    return found.way_out if found else ()


def rescues(view: View, written: Sequence[Order]) -> list[Order]:
    """For the ships that have no move of their own. One that follows another copies its leader's rescue."""
    fixes: list[Order] = []
    orders = with_doctrine(view, written)
    for ship in leaders_first(with_standing(view, written)):
        fix = () if written_manoeuvre(ship, written) else rescue(view, ship, orders)
        if fix:
            fixes += fix
            orders = with_doctrine(view, [*written, *fixes])
    return fixes


def way_out_text(view: View, hazard: Hazard) -> str:
    """As it must be written in the open window. Empty if there is none."""
    if hazard.from_early_change:
        return f"adjust: {spell(Move(hazard.ship, STEADY))}"
    return ("adjust: " if view.window == "fire1" and hazard.way_out else "") + "; ".join(map(spell, hazard.way_out))


def hazards(view: View, sheet: Sheet) -> list[Hazard]:
    """For the viewer's own ships, from the moves that are still to be made in this turn. The most pressing first."""
    if view.window == "deploy":
        return _as_placed(view, sheet)
    if view.window == "fire1":
        view = replace(view, window="adjust")
        sheet = {"adjust": [move for move in of_type(sheet.get("adjust", []), Move) if allowed(view, move, ())]}
    if view.window not in MOVING:
        return []
    orders = as_it_will_be(view, sheet)[view.window]
    found = (hazard(view, ship, orders) or _from_early_change(view, ship, orders, sheet) for ship in view.own_fleet)
    return sorted(filter(None, found), key=lambda one: -one.peril.at_once)


def _as_placed(view: View, sheet: Sheet) -> list[Hazard]:
    placing = (ship for ship in as_deployed(view, sheet).own_fleet if not view.ships[ship.id].placed)
    perils = {ship.id: PerilSearch(view, ship).at_best(ship.motion, 0) for ship in placing}
    return [Hazard(key, one._replace(at_once=0)) for key, one in perils.items() if one != SAFE]


def _from_early_change(view: View, ship: Ship, orders: Sequence[Order], sheet: Sheet) -> Hazard | None:
    """A mid-turn change that is written with a safe plot. The player may not be asked again before it is made."""
    change = written_manoeuvre(ship, sheet.get("adjust", []))
    if view.window != "plot" or not change:
        return None
    plot = intended_manoeuvre(view, ship, orders)
    now = ThisTurn(plot, view.movement.cost(ship, plot))
    half_way = replace(as_ordered(view, ship, orders), motion=path_with(view, ship, plot)[0], now=now)
    if not half_way.may(Act.CHANGE_COURSE) or view.movement.change_fault(half_way, change):
        return None
    worst = peril(replace(view, window="adjust"), half_way, change)
    return None if worst == SAFE else Hazard(ship.id, worst, from_early_change=True)


def parting_badly(view: View, sheet: Sheet) -> list[str]:
    """The viewer's ships that its own orders are about to give up, or may destroy."""
    ships = [fact.thrown_away() for fact in moves_ahead(view, sheet).facts]
    # What cannot be taken back in the next turn must be warned of in this one.
    if bound := {order.unit for order in sheet.get("plot", []) if order.is_drastic and view.window == "plot"}:
        later = (fact.thrown_away() for fact in next_turn_ahead(view, sheet).facts)
        ships += [key for key in later if key in bound]
    return [key for key in ships if key in view.ships and view.commands(key)]
