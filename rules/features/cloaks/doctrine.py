"""S10: what a side's sweep rolls."""

from collections.abc import Iterable, Sequence

from rules.features.cloaks.orders import Sweep
from rules.mechanics.sensors import pooled_dice
from rules.orders.fire_control import free_controls, sweeps
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship


def sweep_dice(fleet: Iterable[Ship], orders: Sequence[Order]) -> int:
    able = [ship for ship in fleet if ship.may(Act.SWEEP)]
    diverted = [(ship, order.fire_controls) for ship in able for order in of_type(orders, Sweep, ship.id)]
    # Where fire controls have failed since it was ordered, the sweep goes short before the guns do.
    controls = sum(max(0, number + min(0, free_controls(ship, orders))) for ship, number in diverted)
    return pooled_dice([ship for ship in able if sweeps(ship, orders)], controls)
