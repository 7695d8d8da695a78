"""What a ship with no fire order shoots at, decided from its side's view alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.basics.geometry import near
from rules.designs.system import System
from rules.mechanics.aim import Lock, lock_for
from rules.mechanics.point_defence import Defence, ThreatKind
from rules.mechanics.sensors import size_class
from rules.mechanics.shots import expected_damage
from rules.mechanics.weapons import WEAPONS, defenders, reach, unasked
from rules.orders.families import Order
from rules.orders.families.defence import Defend
from rules.orders.families.doctrine import truces_after
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.fire_control import free_controls, held_locks, known_aim, locks
from rules.orders.order import of_type
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import Contact, Marker, View

DICE_FOR_A_THREAT = 3

WeaponsUsed = set[tuple[str, str]]
"""Ships and their weapons."""
Yields = dict[str, dict[str, float]]
"""For each target, the average damage of each weapon that can fire at it."""


def disguised_from(view: View, ship: Ship, side: str) -> bool:
    """Whether ECM, stealth or a weasel still fools that side about this ship."""
    look = view.looks[ship.id]
    return side not in look.identified_by and (look.size != size_class(ship.design.mass) or bool(ship.stealth))


def kept_for_defence(view: View, ship: Ship) -> list[System]:
    """The guns needed beside the PDS and scatterguns for three dice against each threat, the lightest first."""
    threats = view.incoming(ship)
    if not threats:
        return []
    kinds: set[ThreatKind] = {threat.kind if isinstance(threat, Marker) else "group" for threat in threats}
    short = DICE_FOR_A_THREAT * len(threats)
    guns: dict[System, Defence] = {}
    for weapon, defence in defenders(ship).items():
        if defence.one_for_each_threat:
            short -= DICE_FOR_A_THREAT
        elif weapon.kind not in WEAPONS:
            short -= 1
        elif any(map(defence.can_fire_at, kinds)):
            guns[weapon] = defence
    return sorted(guns, key=lambda gun: guns[gun].covers != "nobody")[: max(0, short)]


def yields(
    view: View, ship: Ship, weapons: Sequence[System], targets: Sequence[Contact], orders: Sequence[Order]
) -> Yields:
    found: Yields = {}
    furthest = max(map(reach, weapons), default=0)
    for contact in targets:
        if not near(ship.at, contact.at, furthest):
            continue
        aim = known_aim(view, ship, contact, orders)
        found[contact.id] = {weapon.id: expected_damage(shot) for weapon in weapons if (shot := aim.shot(weapon))}
    return found


def allot(ship: Ship, options: Yields, orders: Sequence[Order], first: str | None = None) -> list[Fire]:
    """Gives each free fire control the most damaging job left, those against `first` before any other."""
    jobs: dict[Lock, dict[str, float]] = {}
    for target, averages in options.items():
        for name, average in averages.items():
            if job := lock_for(ship.design.by_id[name], target):
                jobs.setdefault(job, {})[name] = average
    held, free = locks(ship, orders), free_controls(ship, orders)
    chosen: dict[str, list[str]] = {}
    while open_jobs := [lock for lock in jobs if free > 0 or lock in held]:
        lock = max(open_jobs, key=lambda lock: (lock.target == first, sum(jobs[lock].values())))
        used = jobs.pop(lock)
        if lock not in held:
            free -= 1
        chosen.setdefault(lock.target, []).extend(used)
        left = {key: {name: job[name] for name in job if name not in used} for key, job in jobs.items()}
        jobs = {key: job for key, job in left.items() if job}
    return [Fire(ship.id, target, tuple(names)) for target, names in chosen.items()]


def directed_fire(ship: Ship, orders: Sequence[Fire]) -> list[Fire]:
    """T3: cut down to the weapons that still work, and that a fire control is left for."""
    by_id = ship.design.by_id
    live = [replace(order, weapons=tuple(w for w in order.weapons if ship.usable(by_id[w]))) for order in orders]
    held = {None, *held_locks(ship, live)}
    directed = (
        replace(
            order, weapons=tuple(w for w in order.weapons if lock_for(by_id[w], order.target, order.system) in held)
        )
        for order in live
    )
    return [order for order in directed if order.weapons]


def enemies_of(view: View, orders: Sequence[Order] = ()) -> list[Contact]:
    truces = truces_after(view.truces, orders)
    return [contact for contact in view.contacts.values() if contact.may_be_live and contact.side not in truces]


def _still_possible(view: View, orders: Sequence[Order]) -> list[Order]:
    """Without the fire of what has been lost, or at what has, since the orders were checked."""
    kept: list[Order] = []
    for order in orders:
        if not isinstance(order, Fire):
            kept.append(order)
        elif order.target in view.contacts and (ship := view.ships[order.unit]).can_fight:
            earlier = of_type(kept, Fire, ship.id)
            kept += directed_fire(ship, [*earlier, order])[len(earlier) :]
    return kept


def left_to_auto_fire(view: View, ship: Ship, written: Sequence[Order], defended: WeaponsUsed) -> list[System]:
    """T3: every weapon of a ship with no fire order, and those whose ordered target has just died."""
    if not ship.can_fight or of_type(written, Hold, ship.id) or not standing_after(ship, written).auto_fire:
        return []
    kept_back = {name for order in of_type(written, Defend, ship.id) for name in order.weapons}
    idle = [one for one in unasked(ship) if one.id not in kept_back and (ship.id, one.id) not in defended]
    if told := of_type(written, Fire, ship.id):
        freed = {name for order in told if order.target not in view.contacts for name in order.weapons}
        return [weapon for weapon in idle if weapon.id in freed]
    return idle


def with_auto_fire(view: View, written: Sequence[Order], defended: WeaponsUsed) -> list[Order]:
    """The side's orders as they stand once ordnance and fighters have struck."""
    orders, enemies = _still_possible(view, written), enemies_of(view, written)
    for ship in view.fleet:
        if weapons := left_to_auto_fire(view, ship, written, defended):
            fooled = {side.name for side in view.sides if disguised_from(view, ship, side.name)}
            options = yields(view, ship, weapons, [one for one in enemies if one.side not in fooled], orders)
            orders += allot(ship, options, orders, ship.last_target)
    return orders
