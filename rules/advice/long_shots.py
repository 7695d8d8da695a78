"""Fire that the forecast does not expect to work, but that a turn or a burn by its target would allow."""

from collections.abc import Sequence

from rules.advice.forecast import why_no_gun_fires
from rules.basics.geometry import near
from rules.doctrine.hooks import purse_of
from rules.mechanics.weapons import reach, unasked
from rules.orders.fire_control import free_controls
from rules.orders.listing import Order
from rules.pieces.ship import Ship
from rules.views.stand_ins import ASSUMED_THRUST
from rules.views.view import Contact, View


def is_a_long_shot(later: View, ship: Ship, contact: Contact, orders: Sequence[Order]) -> bool:
    """In the forecast's view. Never for a ship that pays for its fire, which may afford nothing well in reach."""
    diverting = [order for order in orders if order.controls_diverted]
    if purse_of(ship) or why_no_gun_fires(ship) or free_controls(ship, diverting) <= 0:
        return False
    closer = contact.velocity + ASSUMED_THRUST
    if later.pace == "turn":
        # The order stands for the second half-turn too.
        closer += ship.velocity + contact.velocity
    return any(near(ship.at, contact.at, reach(gun) + closer) for gun in unasked(ship))
