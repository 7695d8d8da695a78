"""The captain's rules of thumb for a bioship."""

from msgspec.structs import replace

from rules.advice.auto_fire import allot_power, disguised_from, yields
from rules.advice.safety import rescue
from rules.captain.draft import OrderDraft
from rules.features.bioships.model import drones_biomass, move_cost, repair_cost, with_pools
from rules.features.bioships.orders import Grow, Power, intended_pools
from rules.mechanics.repairs import jobs
from rules.orders.families.gunnery import Hold
from rules.pieces.pools import Pools
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

_CRUISING_THRUST = 6
_FIGHTING_THRUST = 3
_FIGHTING_RANGE = 36
_WORTH_A_POD = 1.7
_WORTH_A_LEECH = 24
_WORTH_UNMASKING = 2.0


def thrifty(view: View, ship: Ship, gap: float) -> Ship:
    """The ship with no more thrust than leaves it power to fight, unless the table's edge is near."""
    if not ship.design.bioship:
        return ship
    thrust = _FIGHTING_THRUST if gap < _FIGHTING_RANGE and not rescue(view, ship) else _CRUISING_THRUST
    return with_pools(ship, Pools(move=min(ship.power, move_cost(ship, thrust))))


def tend(draft: OrderDraft, ship: Ship, gap: float) -> None:
    """After its move is written: drones while the enemy is far off, and the first repair if it can be spared."""
    view = draft.view
    has_drones = any(group.carrier == ship.id and group.fighters for group in view.groups.values())
    if gap > _FIGHTING_RANGE and not has_drones and ship.hull > 3 * drones_biomass(ship.design):
        draft.attempt(Grow(ship.id))
    pools = intended_pools(view, ship, draft.orders)
    for cost in (repair_cost(ship, job) for job in jobs(ship)[:1]):
        if cost <= pools.attack // (1 if gap > _FIGHTING_RANGE or not ship.working("fc") else 2):
            draft.attempt(Power(ship.id, replace(pools, attack=pools.attack - cost, repair=pools.repair + cost)))


def fire_bioship(draft: OrderDraft, ship: Ship, targets: list[Contact]) -> None:
    view = draft.view
    options = {
        target: {name: value for name, value in averages.items() if "pod" not in name or value >= _WORTH_A_POD}
        for target, averages in yields(view, ship, ship.ready("stinger", "pod"), targets, draft.orders).items()
    }
    best = max((value for averages in options.values() for value in averages.values()), default=0)
    if 0 < best < _WORTH_UNMASKING and all(disguised_from(view, ship, one.side) for one in targets):
        draft.attempt(Hold(ship.id))
        return
    spicules = {(ship.id, one.id) for one in ship.ready("spicule") if view.incoming(ship)}
    for order in allot_power(view, ship, options, draft.orders, {}, spicules):
        known = view.contacts[order.target].known
        # A leech does less at once, and more in the end to a ship that will last and has none yet.
        lasting = known and not known.leeches and known.hull >= _WORTH_A_LEECH
        pods = any(ship.design.by_id[name].kind == "pod" for name in order.weapons)
        draft.attempt(replace(order, leech=bool(lasting and pods)))
