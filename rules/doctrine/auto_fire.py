"""What a ship with no fire order shoots at, decided from its side's view alone."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.basics.geometry import near
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.designs.weapon import Defence, ThreatKind
from rules.doctrine.hooks import WeaponsUsed, Yields, purse_of
from rules.doctrine.targets import Rank, enemies_of, rank_each
from rules.mechanics.sensors import size_class
from rules.mechanics.shots import expected_damage
from rules.mechanics.weapons import Aim, Lock, band_step, defenders, lock_for, reach, unasked
from rules.orders.families.gunnery import Defend, Fire, FireAtWill, Hold
from rules.orders.fire_control import free_controls, known_aims, locks
from rules.orders.listing import Order
from rules.orders.order import by_unit, of_type, standing_after
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship, Standing
from rules.views.view import Contact, Marker, View

DICE_FOR_A_THREAT = 3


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
    purse = purse_of(ship)
    guns = tuple([purse.loaded(ship, weapon) for weapon in weapons] if purse else weapons)
    start, furthest, step = ship.at, max(map(reach, guns), default=0), band_step(guns) or 1
    in_reach = [contact for contact in targets if near(start, contact.at, furthest)]
    aims = known_aims(view, ship, in_reach, orders)
    return {contact.id: _averages(guns, aim.rounded(step)) for contact, aim in zip(in_reach, aims, strict=True)}


@lru_cache(maxsize=2048)
def _averages(weapons: tuple[System, ...], aim: Aim) -> Mapping[str, float]:
    return {shot.weapon.id: expected_damage(shot) for shot in map(aim.shot, weapons) if shot}


def _contenders(options: Yields, ranks: Mapping[str, Rank], held: Collection[Lock]) -> list[str]:
    """By rank. Of targets that offer the same shots only the first can be chosen, unless a fire control is on one."""
    ranked = sorted(options, key=lambda target: ranks.get(target, ()))
    firsts = {tuple(options[target].items()): target for target in reversed(ranked)}
    kept = {*firsts.values(), *(lock.target for lock in held)}
    return [target for target in ranked if target in kept]


def allot(ship: Ship, options: Yields, orders: Sequence[Order], ranks: Mapping[str, Rank]) -> list[Fire]:
    """Gives each free fire control the most damaging job left against the target of the best rank."""
    held, free = locks(ship, orders), free_controls(ship, orders)
    by_id = ship.design.by_id
    jobs: dict[Lock, dict[str, float]] = {}
    for target in _contenders(options, ranks, held):
        for name, average in options[target].items():
            if job := lock_for(by_id[name], target):
                jobs.setdefault(job, {})[name] = average
    chosen: dict[str, list[str]] = {}
    while open_jobs := [job for job in jobs.items() if free > 0 or job[0] in held]:
        lock, used = min(open_jobs, key=lambda job: (ranks.get(job[0].target, ()), -sum(job[1].values())))
        if lock not in held:
            free -= 1
        chosen.setdefault(lock.target, []).extend(used)
        jobs = {
            key: {name: job[name] for name in job if name not in used}
            for key, job in jobs.items()
            if not job.keys() <= used.keys()
        }
    return [Fire(ship.id, target, tuple(names)) for target, names in chosen.items()]


def allotted(
    view: View, ship: Ship, options: Yields, orders: Sequence[Order], ranks: Mapping[str, Rank], defended: WeaponsUsed
) -> list[Fire]:
    if purse := purse_of(ship):
        return purse.allot(view, ship, options, orders, ranks, defended)
    return allot(ship, options, [order for order in orders if order.unit == ship.id], ranks)


def directed_fire(ship: Ship, orders: Sequence[Fire]) -> list[Fire]:
    """T3: cut down to the weapons that still work, and that a fire control is left for."""
    by_id = ship.design.by_id
    live = [replace(order, weapons=tuple(w for w in order.weapons if ship.usable(by_id[w]))) for order in orders]
    if free_controls(ship, live) < 0:
        # The jobs that were given first keep them.
        held = {None, *locks(ship, live)[: len(ship.working("fc"))]}
        live = [
            replace(one, weapons=tuple(w for w in one.weapons if lock_for(by_id[w], one.target, one.system) in held))
            for one in live
        ]
    return [order for order in live if order.weapons]


def _still_possible(view: View, orders: Sequence[Order]) -> list[Order]:
    """Without the fire of what has been lost, or at what has, since the orders were checked."""
    kept: list[Order] = []
    for order in orders:
        if not isinstance(order, Fire):
            kept.append(order)
        elif order.target in view.contacts and view.ships[order.unit].may(Act.ATTACK):
            earlier = of_type(kept, Fire, order.unit)
            kept += directed_fire(view.ships[order.unit], [*earlier, order])[len(earlier) :]
    return kept


def auto_weapons(ship: Ship, standing: Standing) -> list[System]:
    if not standing.expend:
        return unasked(ship)
    return [weapon for weapon in ship.ready(*WEAPONS) if not WEAPONS[weapon.kind].picks_system]


def left_to_auto_fire(view: View, ship: Ship, written: Sequence[Order], defended: WeaponsUsed) -> list[System]:
    """T3: every weapon of a ship with no fire order, and those whose ordered target has just died."""
    standing, at_will = standing_after(ship, written), of_type(written, FireAtWill, ship.id)
    if not ship.may(Act.ATTACK) or of_type(written, Hold, ship.id) or not (standing.auto_fire or at_will):
        return []
    told = of_type(written, Fire, ship.id)
    busy = {name for order in of_type(written, Defend, ship.id) for name in order.weapons}
    busy |= {name for order in told if order.target in view.contacts for name in order.weapons}
    idle = [one for one in auto_weapons(ship, standing) if one.id not in busy and (ship.id, one.id) not in defended]
    if told and not at_will:
        return [weapon for weapon in idle if any(weapon.id in order.weapons for order in told)]
    return idle


def fair_game(view: View, ship: Ship, orders: Sequence[Order]) -> list[Contact]:
    """Those that its doctrine lets it open fire on. It keeps a disguise, unless it has been told to fire."""
    return _open_to_fire(view, ship, enemies_of(view, orders), orders)


def _open_to_fire(view: View, ship: Ship, enemies: Sequence[Contact], orders: Sequence[Order]) -> list[Contact]:
    limit = standing_after(ship, orders).open_within
    firing = any(order.unit == ship.id and isinstance(order, Fire | FireAtWill) for order in orders)
    fooled = {side.name for side in view.sides if not firing and disguised_from(view, ship, side.name)}
    return [one for one in enemies if one.side not in fooled and (limit is None or near(ship.at, one.at, limit))]


def with_auto_fire(view: View, written: Sequence[Order], defended: WeaponsUsed) -> list[Order]:
    """The side's orders as they stand once ordnance and fighters have struck."""
    orders = _still_possible(view, written)
    told, possible = by_unit(written), by_unit(orders)
    enemies = enemies_of(view, orders)
    for ship in view.fleet:
        weapons = left_to_auto_fire(view, ship, told[ship.id], defended)
        if not weapons:
            continue
        options = yields(view, ship, weapons, _open_to_fire(view, ship, enemies, possible[ship.id]), orders)
        preferences = (*standing_after(ship, told[ship.id]).targets, ship.last_target or "")
        ranks = rank_each([view.contacts[key] for key in options], preferences, ship.at)
        orders += allotted(view, ship, options, orders, ranks, defended) if options else []
    return orders
