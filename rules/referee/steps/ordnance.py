"""O1 to O6: ordnance is placed and picks its targets, ships defend, and what gets through strikes."""

from typing import get_args

from rules.basics.dice import AVERAGE_DIE, Chain
from rules.basics.geometry import Pose, near
from rules.designs.notation import type_name
from rules.designs.system import System
from rules.designs.weapon import Defence, Hit, ThreatKind
from rules.doctrine.defence_plan import Threat, defence_plan, friends_under
from rules.mechanics import ordnance
from rules.mechanics.weapons import defenders
from rules.orders.families.ordnance import LaunchOrdnance, aim_point, missile_aim
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.state import Ordnance
from rules.referee.steps.damage import lose_fighters
from rules.views.facts import Attack, Defended, Launched, SalvoLock, ShotDown, Spent
from rules.views.view import View


def place_ordnance(ref: Referee) -> None:
    state = ref.state
    orders = ref.ordered(LaunchOrdnance)
    sides = {ship.side for ship, _ in orders} | {one.side for one in state.ordnance.values()}
    views = {side: ref.view(side) for side in sides}
    for ship, order in orders:
        _launch(ref, views[ship.side], ship, order)
    for missile in state.ordnance.values():
        if missile.kind == "missile":
            aim = missile_aim(views[missile.side], missile.quarry)
            missile.at, missile.heading = ordnance.missile_flight(Pose(missile.at, missile.heading), aim)
            missile.flights -= 1


def _launch(ref: Referee, view: View, ship: Ship, order: LaunchOrdnance) -> None:
    launcher, aim = ship.design.by_id[order.launcher], aim_point(view, order)
    load = launcher if order.kind == "missile" else ordnance.load_for(ship, launcher, aim)
    if not load:
        return
    ship.spend(load.id)
    marker = Ordnance(ref.new_track(ship.side, ship.id, launcher.id, ordnance=True), ship.side, order.kind, aim)
    if order.kind == "plasma":
        marker.strength = launcher.size
        ship.stores.charged_from[launcher.id] = ref.state.move_number + 2
    elif order.kind == "missile":
        marker.at, marker.heading, marker.flights = ship.at, ship.heading, ordnance.MISSILE_FLIGHTS
        marker.quarry, marker.warhead, marker.system = order.target, launcher.variant, order.system
    ref.state.ordnance[marker.id] = marker
    ref.identify(ship)
    ref.tell(Launched(ship.id, marker.id, order.kind))


def pick_targets(ref: Referee) -> None:
    state = ref.state
    ships = [ship for ship in ref.ships if ship.visible]
    for marker in list(state.ordnance.values()):
        if marker.kind == "salvo":
            enemies = [ship for ship in ships if ship.side != marker.side and ship.status == "active"]
            places = {ship.id: (ship.at, ship.stealth) for ship in enemies}
            nearest = ordnance.nearest_to_salvo(marker.at, places, state.movement.salvo_radius)
            marker.attacking = ref.dice.draw(nearest, marker.id)
        elif marker.kind == "missile":
            pose, quarry = Pose(marker.at, marker.heading), [ship for ship in ships if ship.id == marker.quarry]
            marker.attacking = [ship.id for ship in quarry if ordnance.missile_catches(pose, ship.at, ship.stealth)]
        else:
            # A bolt bursts even over no ship, since fighters may be there.
            marker.attacking = [ship.id for ship in ships if near(marker.at, ship.at, ordnance.STRIKE_RADIUS)]
            continue
        if not marker.attacking and not (marker.flights and state.field.holds(marker.at)):
            del state.ordnance[marker.id]
            ref.tell(Spent(marker.id, marker.kind))


def ships_defend(ref: Referee) -> None:
    if not ref.threats:
        return
    views = {side: ref.view(side) for side in ref.state.sides}
    for ship in ref.ships:
        view, able = views[ship.side], defenders(ship)
        for weapon, threat in defence_plan(view, ship, ref.threats, ref.orders_of(ship.side)):
            _defend(ref, view, ship, weapon, able[weapon], threat)
            ref.defended.add((ship.id, weapon.id))


def _defend(ref: Referee, view: View, ship: Ship, weapon: System, defence: Defence, threat: Threat) -> None:
    ref.identify(ship)
    ship.spend(weapon.id)
    dice, kills = roll_defence(ref, defence, threat, (ship.id, weapon.id))
    threat.kills += kills
    ref.tell(Defended(ship.id, type_name(weapon), threat.id, (dice,), kills))
    if ship.id not in threat.targets and dice[0] == defence.hits_friend_on:
        friend = ref.state.ships[friends_under(view, ship, [threat], defence.cover_radius)[0]]
        damage = ref.volley.strike(friend, ship.side, [Hit("plain", 1)])
        ref.tell(Attack(ship.id, ship.side, type_name(weapon), friend.id, ship.at, friend.at, (dice,), damage))


def roll_defence(
    ref: Referee, defence: Defence, threat: Threat, path: tuple[object, ...], bonus: int = 0
) -> tuple[Chain, int]:
    """One weapon's die, and its kills before O4's halving."""
    rerolls = defence.rerolls_against(threat.kind)
    dice = ref.dice.chain("pd", *path, threat.id) if rerolls else (ref.dice.roll("pd", *path, threat.id),)
    screen = ref.state.groups[threat.id].type.screen if threat.kind == "group" else 0
    return dice, defence.kills(threat.kind, dice, screen, bonus)


def gather_threats(ref: Referee) -> None:
    for key, marker in ref.state.ordnance.items():
        targets = [ship for ship in marker.attacking if ref.state.ships[ship].visible]
        if targets or marker.kind == "plasma":
            strength = ref.dice.roll("lock", key) if marker.kind == "salvo" else marker.strength or 1
            ref.threats.append(Threat(key, marker.side, marker.kind, targets, strength))
    ref.threats.sort(key=lambda threat: get_args(ThreatKind).index(threat.kind))


def ordnance_strikes(ref: Referee) -> None:
    state = ref.state
    for threat in (threat for threat in ref.threats if threat.id in state.ordnance):
        marker, targets = state.ordnance.pop(threat.id), [state.ships[key] for key in threat.targets]
        if marker.kind == "salvo":
            ref.tell(SalvoLock(marker.id, targets[0].id, threat.strength, threat.left))
            if threat.left:
                _report(ref, marker, "salvo", targets[0], *_blast(ref, marker, targets[0], threat.left))
        elif not threat.left:
            ref.tell(ShotDown(marker.id, marker.kind))
        elif marker.kind == "missile":
            _missile(ref, marker, targets[0])
        else:
            _plasma(ref, marker, threat.left, targets)
    # What is left was after a ship that conceded, or is a missile still in flight.
    state.ordnance = {key: marker for key, marker in state.ordnance.items() if not marker.attacking}


def burn_groups(ref: Referee) -> None:
    for group, kills in ref.volley.burnt:
        lose_fighters(ref, group, kills)


def _report(ref: Referee, by: Ordnance, weapon: str, target: Ship, dice: tuple[Chain, ...], damage: int) -> None:
    ref.tell(Attack(by.id, by.side, weapon, target.id, by.at, target.at, dice, damage))


def _blast(ref: Referee, marker: Ordnance, target: Ship, number: int) -> tuple[tuple[Chain, ...], int]:
    """Dice of damage as one half hit."""
    dice = ref.dice.singles(number, "damage", marker.id)
    hit = Hit("half", sum(die for (die,) in dice))
    return dice, ref.volley.strike(target, marker.side, [hit], number * AVERAGE_DIE)


def _missile(ref: Referee, missile: Ordnance, target: Ship) -> None:
    weapon = f"{missile.warhead} missile".strip()
    if missile.warhead == "emp":
        hit = ref.dice.roll("hit", missile.id)
        if fails_on := ordnance.emp_fails_on(hit, target.screen):
            failed = [name for name in target.fallible if ref.dice.roll("effect", missile.id, name) >= fails_on]
            ref.volley.pulsed[target.id] += failed
        _report(ref, missile, weapon, target, ((hit,),), 0)
        return
    dice, damage = _blast(ref, missile, target, 1 if missile.warhead else 2)
    if missile.system:
        hit = ref.dice.roll("hit", missile.id)
        dice += ((hit,),)
        if hit >= ordnance.NEEDLE_MISSILE_WRECKS_ON:
            ref.volley.needled[target.id].append((missile.system, missile.warhead))
    _report(ref, missile, weapon, target, dice, damage)


def _plasma(ref: Referee, bolt: Ordnance, strength: int, ships: list[Ship]) -> None:
    def burn(victim: str, screen: int) -> tuple[tuple[Chain, ...], list[int]]:
        dice = ref.dice.singles(strength, "damage", bolt.id, victim)
        return dice, [die for (die,) in dice if ordnance.plasma_burn(die, screen)]

    for ship in ships:
        dice, scores = burn(ship.id, ship.screen)
        average = strength * sum(range(7 - ship.screen)) / 6 if ship.side != bolt.side else None
        damage = ref.volley.strike(ship, bolt.side, [Hit("plain", score) for score in scores], average)
        _report(ref, bolt, "plasma", ship, dice, damage)
    groups = [group for group in ref.flying if near(group.at, bolt.at, ordnance.STRIKE_RADIUS)]
    if not ships and not groups:
        ref.tell(Spent(bolt.id, bolt.kind))
    ref.volley.burnt += [(group, sum(burn(group.id, group.type.screen)[1])) for group in groups]
