"""O3: which weapon defends against which threat, decided from the side's view."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.basics.geometry import distance, within
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.designs.weapon import COVER_RADIUS, Defence, ThreatKind
from rules.doctrine.auto_fire import disguised_from
from rules.doctrine.hooks import purse_of
from rules.mechanics.weapons import defenders
from rules.orders.families.gunnery import Defend, Fire, Hold
from rules.orders.listing import Order
from rules.orders.order import of_type, standing_after
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


@dataclass
class Threat:
    id: str
    side: str
    kind: ThreatKind
    targets: list[str]
    strength: int = 0
    """A salvo's locked missiles, a bolt's points, or 1 for a missile."""
    kills: int = 0

    @property
    def left(self) -> int:
        return max(0, self.strength - self.kills)


def friends_under(view: View, ship: Ship, threats: Iterable[Threat], radius: int = COVER_RADIUS) -> list[str]:
    """Those that it could cover, the nearest first."""
    friends = {key for threat in threats for key in threat.targets if key in view.ships and key != ship.id}
    gaps = {key: distance(ship.at, view.ships[key].at) for key in friends}
    return sorted((key for key in friends if within(gaps[key], radius)), key=lambda key: (gaps[key], key))


def defence_plan(
    view: View, ship: Ship, threats: Sequence[Threat], orders: Sequence[Order]
) -> list[tuple[System, Threat]]:
    """Written orders first, and then the referee's ruling for every other weapon that has no fire order."""
    plan = _plan(view, ship, threats, orders)
    if purse := purse_of(ship):
        paid = purse.defence_paid(ship, [weapon.id for weapon, _ in plan], orders)
        return [(weapon, threat) for weapon, threat in plan if weapon.id in paid]
    return plan


def _plan(view: View, ship: Ship, threats: Sequence[Threat], orders: Sequence[Order]) -> list[tuple[System, Threat]]:
    if not ship.may(Act.DEFEND):
        return []
    under_attack = any(ship.id in threat.targets for threat in threats)
    if not (under_attack or ship.working("adfc") or of_type(orders, Defend, ship.id)):
        return []
    firing = {name for order in of_type(orders, Fire, ship.id) for name in order.weapons}
    free = {weapon: defence for weapon, defence in defenders(ship).items() if weapon.id not in firing}
    plan, covered = _as_ordered(view, ship, free, threats, orders)
    standing = standing_after(ship, orders)
    if not standing.auto_defend:
        return plan
    ordered = dict(plan)
    left = [weapon for weapon in sorted(free, key=lambda weapon: weapon.kind in WEAPONS) if weapon not in ordered]
    left = [weapon for weapon in left if not free[weapon].only_when_ordered]
    hostile = [threat for threat in threats if threat.side != ship.side]
    own = [threat for threat in hostile if ship.id in threat.targets]
    if told := [ward for ward in standing.wards if ward in friends_under(view, ship, hostile)]:
        wards = set(list(dict.fromkeys([*covered, *told]))[: len(ship.working("adfc"))])
        lent = {weapon: free[weapon] for weapon in left if free[weapon].covers == "by adfc"}
        _deal(plan, lent, [*own, *(one for one in hostile if wards.intersection(one.targets) and one not in own)])
        left = [weapon for weapon in left if weapon not in lent]
    if own:
        _deal(plan, {weapon: free[weapon] for weapon in left if not free[weapon].one_for_each_threat}, own)
        met = [threat for weapon, threat in ordered.items() if free[weapon].one_for_each_threat]
        rationed = (weapon for weapon in left if free[weapon].one_for_each_threat)
        plan += zip(rationed, (threat for threat in own if threat not in met), strict=False)
    elif not of_type(orders, Hold, ship.id):
        unfooled = [threat for threat in hostile if not disguised_from(view, ship, threat.side)]
        wards = set(list(dict.fromkeys([*covered, *friends_under(view, ship, unfooled)]))[: len(ship.working("adfc"))])
        lent = {weapon: free[weapon] for weapon in left if free[weapon].covers == "by adfc"}
        _deal(plan, lent, [threat for threat in unfooled if wards.intersection(threat.targets)])
    return plan


def _as_ordered(
    view: View, ship: Ship, free: dict[System, Defence], threats: Sequence[Threat], orders: Sequence[Order]
) -> tuple[list[tuple[System, Threat]], list[str]]:
    """With the friends that this takes an ADFC for."""
    plan: dict[System, Threat] = {}
    covered: list[str] = []
    for order in of_type(orders, Defend, ship.id):
        for threat in (threat for threat in threats if threat.id == order.threat):
            own = ship.id in threat.targets
            friends = (*covered, *friends_under(view, ship, [threat]))
            ward = next((key for key in friends if key in threat.targets), None)
            for weapon in (ship.design.by_id[name] for name in order.weapons):
                if weapon not in free or weapon in plan:
                    continue
                by_adfc = free[weapon].covers == "by adfc"
                if ward and by_adfc and not own and ward not in covered and len(covered) < len(ship.working("adfc")):
                    covered.append(ward)
                reached = ward or friends_under(view, ship, [threat], free[weapon].cover_radius)
                if own or (reached and free[weapon].covers == "by itself") or (ward in covered and by_adfc):
                    plan[weapon] = threat
    return list(plan.items()), covered


def _deal(plan: list[tuple[System, Threat]], weapons: dict[System, Defence], threats: list[Threat]) -> None:
    """Each goes to the threat that has fewest so far, those that were ordered counting."""
    dealt = Counter(threat.id for _, threat in plan)
    for weapon, defence in weapons.items():
        if open_to_it := [threat for threat in threats if defence.can_fire_at(threat.kind)]:
            threat = min(open_to_it, key=lambda threat: dealt[threat.id])
            dealt[threat.id] += 1
            plan.append((weapon, threat))
