"""Steps 9 and 18: ships fire."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.designs.catalogue import WEAPONS
from rules.designs.notation import type_name
from rules.designs.system import System
from rules.designs.weapon import Shot, total
from rules.doctrine.auto_fire import directed_fire, with_auto_fire
from rules.mechanics.sensors import sensors_of
from rules.mechanics.shots import Blow, average_damage, expected_damage, roll_shot
from rules.mechanics.weapons import Aim, aim_at
from rules.orders.families.gunnery import Fire
from rules.orders.fire_control import assists
from rules.orders.order import by_unit
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.hooks import Interceptor, Rolled, procedures
from rules.views.facts import Attack, CloudLock


def add_auto_fire(ref: Referee) -> None:
    automatic = {ship.side for ship in ref.state.ships.values() if ship.standing.auto_fire}
    acting = [side for side in ref.state.fighting if side in automatic or ref.orders_of(side)]
    ref.orders = {side: with_auto_fire(ref.view(side), ref.orders_of(side), ref.defended) for side in acting}


def ships_fire(ref: Referee) -> None:
    """T3, H4: everyone at once, but for those whose comms are down as the step begins."""
    ref.firing_late = [ship for ship in ref.ships if "comms" in ship.down]
    share_out_sensors(ref)
    fire_together(ref, [ship for ship in ref.ships if "comms" not in ship.down])


def share_out_sensors(ref: Referee) -> None:
    """S7: a sensor assists once in a fire phase, so this serves late fire too."""
    firing = {ship.side for ship, _ in ref.ordered(Fire)}
    for side in firing & {ship.side for ship in ref.state.ships.values() if sensors_of(ship)}:
        ref.assists |= assists(ref.view(side), ref.orders_of(side))


def fire_together(ref: Referee, ships: list[Ship]) -> None:
    own = by_unit(order for order in ref.written(Fire) if ref.state.ships[order.target].visible)
    for ship in ships:
        for feature in procedures():
            feature.fires(ref, ship)
        if own[ship.id] and ship.may(Act.ATTACK):
            _fire_guns(ref, ship, directed_fire(ship, own[ship.id]))


def _true_aim(ref: Referee, ship: Ship, target: Ship) -> Aim:
    level = 0
    if assist := ref.assists.get((ship.id, target.id)):
        source = ref.state.ships[assist.ship]
        still_reaches = source.id == ship.id or (source.in_control and source.working("relay"))
        level = assist.sensor.assist if still_reaches and assist.system not in source.down else 0
    aim = aim_at(ref.state.field, ship, target, level)
    return replace(aim, screen=0) if any(feature.unscreens(target, ship) for feature in procedures()) else aim


def _cloud_die(ref: Referee, ship: Ship, target: str, aim: Aim) -> int:
    """G7: one for each target. Out of dust, every weapon locks on."""
    if not aim.dusty:
        return 6
    die = ref.dice.roll("cloud", ship.id, target)
    ref.tell(CloudLock(ship.id, target, die, die >= aim.cloud_number()))
    return die


def _fire_guns(ref: Referee, ship: Ship, orders: Sequence[Fire]) -> None:
    if not orders:
        return
    ref.identify(ship)
    ship.last_target = orders[0].target
    aims = {order.target: _true_aim(ref, ship, ref.state.ships[order.target]) for order in orders}
    cloud_dice: dict[str, int] = {}
    held: dict[Interceptor, list[Rolled]] = {one.interceptor: [] for one in procedures() if one.interceptor}
    firing = [(order, weapon) for order in orders for weapon in order.armed(ship)]
    for order, weapon in firing:
        aim = aims[order.target]
        if ship.hull <= WEAPONS[weapon.kind].hull_cost:
            continue
        ship.spend(weapon.id)
        if order.target not in cloud_dice:
            cloud_dice[order.target] = _cloud_die(ref, ship, order.target, aim)
        if cloud_dice[order.target] >= aim.cloud_number(weapon):
            _shoot(ref, ship, order, weapon, aim.shot(weapon), held)
    for interceptor, shots in held.items():
        interceptor.settle(ref, ship, shots)


def _shoot(
    ref: Referee, ship: Ship, order: Fire, weapon: System, shot: Shot | None, held: dict[Interceptor, list[Rolled]]
) -> None:
    """With no shot, it falls short of a target that is stealthier than its side knew."""
    target = ref.state.ships[order.target]
    attack = Attack(ship.id, ship.side, type_name(weapon), target.id, ship.at, target.at, (), 0)
    if not shot:
        ref.tell(attack)
        return
    ref.expect(Blow(ship.id, weapon.id, target.id, expected_damage(shot), shot))
    dice, effect = roll_shot(shot, ref.dice, ship.id, weapon.id, target.id)
    attack = replace(attack, dice=dice, damage=total(effect.hits))
    ref.volley.weigh(ship.side, average_damage(shot), attack.damage)
    for interceptor, shots in held.items():
        if interceptor.meets(target, weapon):
            shots.append(Rolled(attack, effect.hits))
            return
    ref.volley.strike(target, ship.side, effect.hits)
    if effect.knocks_out and order.system:
        ref.volley.needled[target.id].append((order.system, weapon.kind))
    ref.tell(attack)
    for feature in procedures() if attack.damage else ():
        feature.scored(ref, attack, weapon)
