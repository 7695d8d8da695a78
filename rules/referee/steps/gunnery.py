"""Steps 9 and 18: ships fire."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.advice.auto_fire import directed_fire
from rules.basics.dice import Chain
from rules.basics.geometry import arcs_to
from rules.designs.hits import total
from rules.designs.notation import type_name
from rules.mechanics.aim import Aim, aim_at
from rules.mechanics.sensors import sensors_of
from rules.mechanics.shots import average_damage, roll_shot
from rules.orders.families.gunnery import Fire
from rules.orders.fire_control import Assist, assists
from rules.orders.order import by_unit
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection, fronts
from rules.referee.steps.bioships import attach_leech, feed_leeches
from rules.referee.steps.damage import Volley
from rules.referee.steps.reflex import Reflections, reflects
from rules.views.facts import Attack, CloudLock


def ships_fire(ref: Referee) -> None:
    """T3, H4: everyone at once, and then those whose comms were down as the step began."""
    armed = [ref.state.ships[key] for key in sorted({order.unit for order in ref.written(Fire)} | fronts.makers(ref))]
    late = [ship for ship in armed if "comms" in ship.down]
    # S7: a sensor assists once in a half-turn, so they are shared out once for both.
    helped: dict[tuple[str, str], Assist] = {}
    with_sensors = {ship.side for ship in ref.state.ships.values() if sensors_of(ship)}
    for side in {ship.side for ship in armed} & with_sensors:
        helped |= assists(ref.view(side), ref.orders.get(side, ()))
    _fire_together(ref, "fire", [ship for ship in armed if "comms" not in ship.down], helped)
    _fire_together(ref, "late fire", late, helped)


def _still_assists(ref: Referee, firer: str, assist: Assist) -> bool:
    source = ref.state.ships[assist.ship]
    reaches = source.id == firer or (source.in_control and source.working("relay"))
    return bool(reaches) and assist.system not in source.down


def _fire_together(ref: Referee, step: str, ships: list[Ship], helped: dict[tuple[str, str], Assist]) -> None:
    ref.dice.step = step
    volley = Volley(ref)
    for host, side, bite in feed_leeches(ref) if step == "fire" else ():
        volley.strike(host, side, bite)
    levels = {pair: one.sensor.assist for pair, one in helped.items() if _still_assists(ref, pair[0], one)}
    if step == "fire":
        fronts.fly_rounds(ref, volley)
    own = by_unit(ref.written(Fire))
    for ship in ships:
        fronts.make_front(ref, volley, ship)
        if ship.may(Act.ATTACK):
            _fire_ship(ref, volley, ship, [one for one in own[ship.id] if ref.state.ships[one.target].visible], levels)
    volley.land()


def _true_aim(ref: Referee, ship: Ship, target: Ship, assist: int) -> Aim:
    aim = aim_at(ref.state.field, ship, target, assist)
    return replace(aim, screen=0) if target.now.waving and "F" in arcs_to(target.at, target.heading, ship.at) else aim


def _fire_ship(
    ref: Referee, volley: Volley, ship: Ship, orders: Sequence[Fire], helped: dict[tuple[str, str], int]
) -> None:
    firing = [(order, weapon) for order in directed_fire(ship, orders) for weapon in order.armed(ship)]
    if not firing:
        return
    detection.identify(ref, ship)
    ship.last_target = firing[0][0].target
    cloud_dice: dict[str, int] = {}
    aims: dict[str, Aim] = {}
    reflections = Reflections(ref, volley, ship)
    for order, weapon in firing:
        if weapon.kind == "pod" and ship.hull == 1:
            continue
        target = ref.state.ships[order.target]
        if not (aim := aims.get(target.id)):
            aim = aims[target.id] = _true_aim(ref, ship, target, helped.get((ship.id, target.id), 0))
        ship.spend(weapon.id)
        if aim.dusty and target.id not in cloud_dice:
            die = cloud_dice[target.id] = ref.dice.roll("cloud", ship.id, target.id)
            ref.tell(CloudLock(ship.id, target.id, die, die >= aim.cloud_number()))
        if aim.dusty and cloud_dice[target.id] < aim.cloud_number(weapon):
            continue
        dice: tuple[Chain, ...] = ()
        damage = 0
        if shot := aim.shot(weapon):
            dice, effect = roll_shot(shot, ref.dice, ship.id, weapon.id, target.id)
            if reflects(target, weapon):
                scored = total(effect.hits)
                attack = Attack(ship.id, ship.side, type_name(weapon), target.id, ship.at, target.at, dice, scored)
                reflections.hold(attack, effect.hits, average_damage(shot))
                continue
            damage = volley.strike(target, ship.side, effect.hits, average_damage(shot))
            if effect.knocks_out and order.system:
                volley.knock_out(target, order.system, weapon.kind)
        ref.tell(Attack(ship.id, ship.side, type_name(weapon), target.id, ship.at, target.at, dice, damage))
        if damage and weapon.variant == "leech":
            attach_leech(ref, target, ship.side)
    reflections.settle()
