"""What a ship with no fire order shoots at, decided from its side's view alone."""

from collections.abc import Sequence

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
from rules.orders.fire_control import free_controls, known_aim
from rules.orders.order import of_type
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import Contact, Marker, View

DICE_FOR_A_THREAT = 3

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


def allot(ship: Ship, options: Yields, controls: int, first: str | None = None) -> list[Fire]:
    """Gives each fire control the most damaging job left, those against `first` before any other."""
    jobs: dict[Lock, dict[str, float]] = {}
    for target, averages in options.items():
        for name, average in averages.items():
            if job := lock_for(ship.design.by_id[name], target):
                jobs.setdefault(job, {})[name] = average
    chosen: dict[str, list[str]] = {}
    for _ in range(controls):
        if not jobs:
            break
        lock = max(jobs, key=lambda lock: (lock.target == first, sum(jobs[lock].values())))
        used = jobs.pop(lock)
        chosen.setdefault(lock.target, []).extend(used)
        left = {key: {name: job[name] for name in job if name not in used} for key, job in jobs.items()}
        jobs = {key: job for key, job in left.items() if job}
    return [Fire(ship.id, target, tuple(names)) for target, names in chosen.items()]


def auto_fire(view: View, orders: Sequence[Order]) -> list[Fire]:
    """The fire that the side's ships add to these orders."""
    truces = truces_after(view.truces, orders)
    enemies = [contact for contact in view.contacts.values() if contact.may_be_live and contact.side not in truces]
    told = {order.unit for order in orders if isinstance(order, Fire | Hold)}
    added: list[Fire] = []
    for ship in view.fleet:
        if ship.id in told or not ship.can_fight or not standing_after(ship, orders).auto_fire:
            continue
        spared = {gun.id for gun in kept_for_defence(view, ship)}
        spared.update(name for order in of_type(orders, Defend, ship.id) for name in order.weapons)
        weapons = [weapon for weapon in unasked(ship) if weapon.id not in spared]
        fooled = {side.name for side in view.sides if disguised_from(view, ship, side.name)}
        targets = [contact for contact in enemies if contact.side not in fooled]
        controls = free_controls(ship, orders)
        added += allot(ship, yields(view, ship, weapons, targets, [*orders, *added]), controls, ship.last_target)
    return added
