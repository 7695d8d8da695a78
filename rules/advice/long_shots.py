"""Fire that the forecast does not expect to work, but that a turn or a burn by its target would allow."""

from collections.abc import Sequence

from rules.advice.forecast import why_unable
from rules.advice.whereabouts import ASSUMED_THRUST
from rules.basics.geometry import near
from rules.features.cloaks.orders import Sweep
from rules.mechanics.weapons import reach, unasked
from rules.orders.fire_control import free_controls
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


def is_a_long_shot(later: View, ship: Ship, contact: Contact, orders: Sequence[Order]) -> bool:
    """In the forecast's view. Never for a bioship, whose attack power may buy nothing well within its reach."""
    if ship.decoy or ship.design.bioship or why_unable(ship) or free_controls(ship, of_type(orders, Sweep)) <= 0:
        return False
    closer = contact.velocity + ASSUMED_THRUST
    if later.pace == "turn":
        # The order stands for the second half-turn too.
        closer += ship.velocity + contact.velocity
    return any(near(ship.at, contact.at, reach(gun) + closer) for gun in unasked(ship))
