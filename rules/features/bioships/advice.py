"""B2: changing one pool of a bioship's power, and what the others give up for it."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rules.advice.hooks import Shorthand
from rules.doctrine.unasked import with_doctrine
from rules.features.bioships.model import GROW_POWER, power_of
from rules.features.bioships.orders import Grow, Power, intended_pools, move_needed
from rules.orders.listing import Order
from rules.orders.order import of_type, spell
from rules.orders.picks import Pick
from rules.orders.sheet import Sheet
from rules.pieces.feature_pieces import Pools
from rules.pieces.ship import Ship
from rules.views.view import View

_FIRST_TO_GIVE = ("attack", "defence", "repair", "move")
_GROW = "grow"


def least_pools(view: View, ship: Ship, orders: Sequence[Order]) -> Pools:
    """What its other orders take."""
    return Pools(move=move_needed(view, ship, orders), repair=GROW_POWER * len(of_type(orders, Grow, ship.id)))


def amounts_for(view: View, ship: Ship, orders: Sequence[Order], pool: str) -> range:
    least = least_pools(view, ship, orders)
    floor: int = getattr(least, pool)
    return range(floor, floor + max(0, power_of(ship) - least.total) + 1)


def with_pool(view: View, ship: Ship, orders: Sequence[Order], pool: str, amount: int) -> Pools:
    """Attack gets what another pool lets go. A pool that grows takes what is unspent, and then from the others."""
    shares, least = asdict(intended_pools(view, ship, orders)), asdict(least_pools(view, ship, orders))
    open_to_it = amounts_for(view, ship, orders, pool)
    amount = min(max(amount, open_to_it[0]), open_to_it[-1])
    shares["attack"] += max(0, shares[pool] - amount)
    shares[pool] = amount
    for other in (name for name in _FIRST_TO_GIVE if name != pool):
        excess = sum(shares.values()) - power_of(ship)
        shares[other] -= max(0, min(excess, shares[other] - least[other]))
    return Pools(**shares)


def growth(view: View, ship: Ship, written: Sequence[Order]) -> list[Order]:
    """One more group of drones. A split that is written is changed to pay for it."""
    needed = least_pools(view, ship, written).repair + GROW_POWER
    if of_type(written, Power, ship.id) and intended_pools(view, ship, written).repair < needed:
        paying = Power(ship.id, with_pool(view, ship, with_doctrine(view, written), "repair", needed))
        return [paying, *of_type(written, Grow, ship.id), Grow(ship.id)]
    return [*of_type(written, Grow, ship.id), Grow(ship.id)]


def setting(ship: Ship, pool: str, amount: int) -> Pick:
    return FEATURE.pick(ship.id, pool, amount)


def growing(ship: Ship, groups: int) -> Pick:
    """So many in all, so that a doubled tap grows one."""
    return FEATURE.pick(ship.id, _GROW, groups)


def _spelt_out(view: View, sheet: Sheet, words: Sequence[str]) -> str:
    unit, pool, amount = words
    ship, written = view.ships[unit], sheet.get(view.window, [])
    if pool == _GROW:
        ordered = of_type(written, Grow, unit)
        return "\n".join(map(spell, growth(view, ship, written) if len(ordered) < int(amount) else ordered))
    return spell(Power(unit, with_pool(view, ship, with_doctrine(view, written), pool, int(amount))))


FEATURE = Shorthand("pool", _spelt_out)
