"""Step 7: point defence (O3, O4), by ships and by the fighters that screen them."""

from collections.abc import Iterator
from itertools import cycle

from rules.basics.dice import Chain
from rules.basics.geometry import distance, near
from rules.designs.notation import type_name
from rules.designs.system import System
from rules.mechanics.hits import Hit
from rules.mechanics.point_defence import COVER_RADIUS, LIGHT_BEAM, Defence
from rules.mechanics.weapons import WEAPONS, defenders
from rules.orders.families.defence import Defend
from rules.orders.families.gunnery import Fire
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.referee.steps.damage import Volley
from rules.referee.steps.dogfights import lose_fighters
from rules.referee.steps.threats import Threat
from rules.views.facts import Attack, Defended


def point_defence(ref: Referee, threats: list[Threat], screens: dict[str, list[FighterGroup]], volley: Volley) -> None:
    if not threats:
        return
    ships = [ref.state.ships[key] for key in sorted(ref.state.ships)]
    for ship in ships:
        _screens_fire(ref, ship, threats, screens.get(ship.id, []))
    for ship in ships:
        able = defenders(ship) if ship.can_fight else {}
        for weapon, threat in list(_allocation(ref, ship, able, threats)):
            _defend(ref, ship, weapon, able[weapon], threat, volley)


def _screens_fire(ref: Referee, ship: Ship, threats: list[Threat], screens: list[FighterGroup]) -> None:
    missiles = [threat for threat in threats if ship.id in threat.targets and threat.kind in ("salvo", "missile")]
    for group, threat in zip(screens, cycle(missiles)):
        shots = [_shot(ref, LIGHT_BEAM, threat, (group.id, n), group.type.fighter_bonus) for n in range(group.fighters)]
        kills = min(threat.left, sum(killed for _, killed in shots))
        threat.kills += kills
        ref.tell(Defended(group.id, "fighters", threat.id, tuple(dice for dice, _ in shots), kills))
        lose_fighters(ref, group, ref.dice.singles(kills, "effect", group.id).count((6,)))


def _allocation(
    ref: Referee, ship: Ship, able: dict[System, Defence], threats: list[Threat]
) -> Iterator[tuple[System, Threat]]:
    """Written orders first, and then the referee's ruling for every other free weapon."""
    firing = {name for order in ref.written(Fire, ship.id) for name in order.weapons}
    free = {weapon.id: weapon for weapon in able if weapon.id not in firing}
    own = [threat for threat in threats if ship.id in threat.targets]
    friends = sorted(
        {key for threat in threats for key in threat.targets if _can_cover(ship, ref.state.ships[key])},
        key=lambda key: (distance(ship.at, ref.state.ships[key].at), key),
    )
    covered: list[str] = []
    adfcs = len(ship.working("adfc"))
    for order in ref.written(Defend, ship.id):
        for threat in (threat for threat in threats if threat.id == order.threat):
            ward = next((key for key in (*covered, *friends) if key in threat.targets), None)
            for weapon in [free[name] for name in order.weapons if name in free]:
                by_adfc = able[weapon].covers == "by adfc"
                if ward and threat not in own and by_adfc and ward not in covered and len(covered) < adfcs:
                    covered.append(ward)
                if threat in own or (ward and able[weapon].covers == "by itself") or (ward in covered and by_adfc):
                    yield free.pop(weapon.id), threat
    left = {weapon: able[weapon] for weapon in sorted(free.values(), key=lambda weapon: weapon.kind in WEAPONS)}
    if own:
        yield from _deal({weapon: how for weapon, how in left.items() if not how.one_for_each_threat}, own)
        yield from zip((weapon for weapon, how in left.items() if how.one_for_each_threat), own, strict=False)
    else:
        wards = list(dict.fromkeys([*covered, *friends]))[:adfcs]
        lent = {weapon: how for weapon, how in left.items() if how.covers == "by adfc"}
        yield from _deal(lent, [threat for threat in threats if set(threat.targets) & set(wards)])


def _can_cover(ship: Ship, friend: Ship) -> bool:
    return friend.side == ship.side and friend is not ship and near(ship.at, friend.at, COVER_RADIUS)


def _deal(weapons: dict[System, Defence], threats: list[Threat]) -> Iterator[tuple[System, Threat]]:
    queue = list(threats)
    for weapon, defence in weapons.items():
        if threat := next((threat for threat in queue if defence.can_fire_at(threat.kind)), None):
            queue.remove(threat)
            queue.append(threat)
            yield weapon, threat


def _defend(ref: Referee, ship: Ship, weapon: System, defence: Defence, threat: Threat, volley: Volley) -> None:
    detection.identify(ref, ship)
    ship.spend(weapon.id)
    dice, kills = _shot(ref, defence, threat, (ship.id, weapon.id))
    threat.kills += kills
    ref.tell(Defended(ship.id, type_name(weapon), threat.id, (dice,), kills))
    if ship.id not in threat.targets and dice[0] == defence.hits_friend_on:
        friend = next(ref.state.ships[key] for key in threat.targets if _can_cover(ship, ref.state.ships[key]))
        damage = volley.strike(friend, ship.side, [Hit("plain", 1)])
        ref.tell(Attack(ship.id, ship.side, type_name(weapon), friend.id, ship.at, friend.at, (dice,), damage))


def _shot(
    ref: Referee, defence: Defence, threat: Threat, path: tuple[object, ...], bonus: int = 0
) -> tuple[Chain, int]:
    """One weapon's die, and its kills before O4's halving."""
    rerolls = defence.rerolls_against(threat.kind)
    dice = ref.dice.chain("pd", *path, threat.id) if rerolls else (ref.dice.roll("pd", *path, threat.id),)
    screen = ref.state.groups[threat.id].type.screen if threat.kind == "group" else 0
    return dice, defence.kills(threat.kind, dice, screen, bonus)
