"""B4: auto fire and point defence, as far as the attack pool pays for them."""

from collections.abc import Mapping, Sequence

from rules.doctrine.hooks import Purse, WeaponsUsed, Yields
from rules.doctrine.targets import Rank
from rules.features.bioships.model import affordable, attack_pool
from rules.features.bioships.orders import buys_nothing, left_to_spend, purchase
from rules.features.bioships.systems import is_bioship
from rules.mechanics.weapons import loaded
from rules.orders.families.gunnery import Fire
from rules.orders.fire_control import free_controls, known_aim, locks
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.ship import Ship
from rules.views.view import View


def allot_power(
    view: View, ship: Ship, options: Yields, orders: Sequence[Order], ranks: Mapping[str, Rank], defended: WeaponsUsed
) -> list[Fire]:
    """The attack power that is left goes to the best target at which it buys anything."""
    # A defence order that met no threat has cost nothing.
    used = [name for unit, name in defended if unit == ship.id]
    own, chosen = [order for order in orders if order.unit == ship.id], list[Fire]()
    for target in sorted(options, key=lambda key: (ranks.get(key, ()), -max(options[key].values(), default=0))):
        so_far, busy = [*own, *chosen], {name for order in chosen for name in order.weapons}
        left = left_to_spend(ship, of_type(so_far, Fire), used)
        idle = tuple(name for name in options[target] if name not in busy)
        directed = free_controls(ship, so_far) > 0 or any(lock.target == target for lock in locks(ship, so_far))
        if directed and not buys_nothing(ship, idle, left):
            aim = known_aim(view, ship, view.contacts[target], [*orders, *chosen])
            bought = purchase(ship, Fire(ship.id, target, idle), aim, left)
            if bought.weapons:
                chosen.append(bought)
    return chosen


FEATURE = Purse(
    lambda ship: is_bioship(ship.design),
    lambda ship, gun: loaded(gun, attack_pool(ship)),
    allot_power,
    lambda ship, weapons, orders: affordable(ship, weapons, *left_to_spend(ship, of_type(orders, Fire))),
)
