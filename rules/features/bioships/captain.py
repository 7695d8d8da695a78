import msgspec
from msgspec.structs import replace

from rules.advice.safety import rescue
from rules.captain.draft import OrderDraft
from rules.captain.fire_orders import keeps_disguise, worth_spending
from rules.captain.firepower import Gun, Mount, Protection
from rules.captain.hooks import CaptainHooks
from rules.doctrine.auto_fire import yields
from rules.doctrine.targets import enemies_of
from rules.features.bioships.doctrine import allot_power
from rules.features.bioships.model import drones_biomass, move_cost, power_of, repair_cost
from rules.features.bioships.orders import Grow, Power, intended_pools
from rules.features.bioships.systems import is_bioship
from rules.mechanics.repairs import jobs
from rules.mechanics.weapons import Aim, loaded
from rules.pieces.abilities import Act
from rules.pieces.feature_pieces import Pools
from rules.pieces.ship import Ship

_CRUISING_THRUST = 6
_FIGHTING_THRUST = 3
_FIGHTING_RANGE = 36
_WORTH_A_POD = 1.7
_WORTH_A_LEECH = 12
"""Hull boxes, as designed."""


class _Stingers(msgspec.Struct, frozen=True):
    guns: tuple[Gun, ...]

    def average(self, aim: Aim, target: Protection) -> float:
        """One stinger can take all the power, so others that bear add nothing."""
        return next((gun.average(aim, target) for gun in self.guns if aim.bears(gun.system)), 0)


def _mounts(ship: Ship, mounts: list[Mount]) -> list[Mount]:
    """Two thirds of its power is reckoned to go through its stingers."""
    if not is_bioship(ship.design):
        return mounts
    stingers = [one.system for one in mounts if isinstance(one, Gun) and one.system.kind == "stinger"]
    powered = tuple(Gun(loaded(stinger, power_of(ship) * 2 // 3)) for stinger in stingers)
    return [_Stingers(powered), *(one for one in mounts if not isinstance(one, Gun))]


def _thrifty(draft: OrderDraft, ship: Ship) -> Ship:
    """The ship with no more thrust than leaves it power to fight, unless the table's edge is near."""
    if not is_bioship(ship.design) or draft.view.window != "plot":
        return ship
    fighting = draft.gap(ship) < _FIGHTING_RANGE and not rescue(draft.view, ship)
    cost = move_cost(ship, _FIGHTING_THRUST if fighting else _CRUISING_THRUST)
    return replace(ship, now=replace(ship.now, pools=Pools(move=min(power_of(ship), cost))))


def _tend(draft: OrderDraft, ship: Ship) -> None:
    """Drones while the enemy is far off, and the first repair if it can be spared."""
    if not is_bioship(ship.design):
        return
    view, far_off = draft.view, draft.gap(ship) > _FIGHTING_RANGE
    has_drones = any(group.carrier == ship.id and group.fighters for group in view.groups.values())
    if far_off and not has_drones and ship.hull > 3 * drones_biomass(ship.design):
        draft.attempt(Grow(ship.id))
    pools = intended_pools(view, ship, draft.orders)
    spare = pools.attack if far_off or not ship.working("fc") else pools.attack // 2
    for job in jobs(ship)[:1]:
        cost = repair_cost(ship, job)
        if cost <= spare:
            draft.attempt(Power(ship.id, replace(pools, attack=pools.attack - cost, repair=pools.repair + cost)))


def _fire(draft: OrderDraft, ship: Ship) -> bool:
    if not (is_bioship(ship.design) and ship.may(Act.ATTACK)):
        return False
    view, targets = draft.view, enemies_of(draft.view)
    pods = {pod.id for pod in ship.ready("pod")}
    options = yields(view, ship, ship.ready("stinger", "pod"), targets, draft.orders)
    options = worth_spending(options, pods, _WORTH_A_POD)
    best = max((value for averages in options.values() for value in averages.values()), default=0)
    if keeps_disguise(draft, ship, targets, best):
        return True
    spicules = {(ship.id, one.id) for one in ship.ready("spicule") if view.incoming(ship)}
    for order in allot_power(view, ship, options, draft.orders, {}, spicules):
        known = view.contacts[order.target].known
        # A leech does less at once, and more in the end to a ship that will last and has none yet.
        lasting = known and not known.leeches and known.hull >= _WORTH_A_LEECH * view.field.rules.doubling
        draft.attempt(replace(order, special_load=bool(lasting and pods.intersection(order.weapons))))
    return True


FEATURE = CaptainHooks(mounts=_mounts, as_flown=_thrifty, with_its_plot=_tend, in_place_of_guns=_fire)
