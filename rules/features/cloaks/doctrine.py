"""S10: what a side's sweep rolls, and what it would take to roll more."""

from collections.abc import Iterable, Sequence

from rules.basics.geometry import divide_up
from rules.basics.windows import MOVING
from rules.features.cloaks.orders import Sweep
from rules.mechanics.sensors import pooled_dice
from rules.orders.check import allowed
from rules.orders.fire_control import free_controls, sweeps
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


def sweep_dice(fleet: Iterable[Ship], orders: Sequence[Order]) -> int:
    able = [ship for ship in fleet if ship.may(Act.SWEEP)]
    diverted = [(ship, order.fire_controls) for ship in able for order in of_type(orders, Sweep, ship.id)]
    # Where fire controls have failed since it was ordered, the sweep goes short before the guns do.
    controls = sum(max(0, number + min(0, free_controls(ship, orders))) for ship, number in diverted)
    return pooled_dice([ship for ship in able if sweeps(ship, orders)], controls)


def last_found(view: View) -> dict[str, int]:
    """The turn in which the side's sweeps last found each ship that is still cloaked."""
    moves = {last.id: last.move_number for last in view.last_known if not last.motion}
    flown = view.move_number - (view.window in MOVING)
    moves |= {contact.id: flown for contact in view.contacts.values() if contact.kind == "cloaked"}
    # Where a ship deployed may be known without a sweep.
    return {key: divide_up(move, view.field.rules.moves_a_turn) for key, move in moves.items() if move}


def controls_sweeping(orders: Sequence[Order]) -> int:
    return sum(sweep.fire_controls for sweep in of_type(orders, Sweep))


def controls_are_wasted(orders: Sequence[Order]) -> bool:
    """Whether fire controls are given to a sweep, and are too few for a die."""
    controls = controls_sweeping(orders)
    return bool(controls) and not pooled_dice((), controls)


def for_one_more_die(view: View, first: Ship, orders: Sequence[Order]) -> list[Sweep]:
    """The orders that add just enough free fire controls: that ship's, and then those of the ships with most."""
    if not view.field.has_sweeps:
        return []
    able = (ship for ship in view.own_fleet if allowed(view, Sweep(ship.id, 1), orders))
    free = {ship.id: free_controls(ship, orders) for ship in able}
    if not free.get(first.id):
        return []
    controls = controls_sweeping(orders)
    dice = pooled_dice((), controls)
    sweeps: list[Sweep] = []
    for unit in sorted(free, key=lambda unit: (unit != first.id, -free[unit])):
        given = controls_sweeping([order for order in orders if order.unit == unit])
        for added in range(1, free[unit] + 1):
            if pooled_dice((), controls + added) > dice:
                return [*sweeps, Sweep(unit, given + added)]
        if free[unit] > 0:
            sweeps.append(Sweep(unit, given + free[unit]))
            controls += free[unit]
    return []
