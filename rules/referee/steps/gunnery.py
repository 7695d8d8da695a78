"""Steps 9 and 18: ships fire."""

from collections.abc import Sequence

from rules.designs.notation import type_name
from rules.designs.system import System
from rules.mechanics.shot_odds import average_damage, screen_against
from rules.mechanics.weapons import WEAPONS, Outcome, beam_hits
from rules.orders.fire_control import aim_at, assists, cloud_number, lock_for, locks
from rules.orders.model import Fire, of_type
from rules.pieces.ship import Ship
from rules.referee.context import Referee
from rules.referee.steps import detection
from rules.referee.steps.damage import Volley
from rules.views.facts import Attack, CloudLock


def ships_fire(ref: Referee) -> None:
    """T3, H4: everyone at once, and then those whose comms were down as the step began."""
    armed = [ref.state.ships[key] for key in sorted({order.unit for order in ref.written(Fire)})]
    late = [ship for ship in armed if "comms" in ship.down]
    _fire_together(ref, "fire", [ship for ship in armed if "comms" not in ship.down])
    _fire_together(ref, "late fire", late)


def _fire_together(ref: Referee, step: str, ships: list[Ship]) -> None:
    ref.dice.step = step
    volley = Volley(ref)
    helped: dict[tuple[str, str], int] = {}
    for side in {ship.side for ship in ships}:
        helped |= assists(ref.view(side), ref.orders[side])
    for ship in ships:
        if ship.can_fight:
            orders = of_type(ref.orders[ship.side], Fire, ship.id)
            _fire_ship(ref, volley, ship, [one for one in orders if ref.state.ships[one.target].visible], helped)
    volley.land()


def _fire_ship(
    ref: Referee, volley: Volley, ship: Ship, orders: Sequence[Fire], helped: dict[tuple[str, str], int]
) -> None:
    live = [
        Fire(ship.id, order.target, tuple(w for w in order.weapons if ship.usable(ship.design.by_id[w])), order.system)
        for order in orders
    ]
    directed = {None, *locks(ship, live)[: len(ship.working("fc"))]}
    shots = [
        (order, weapon)
        for order in live
        for name in order.weapons
        if lock_for(weapon := ship.design.by_id[name], order) in directed
    ]
    if not shots:
        return
    detection.identify(ref, ship)
    ship.last_target = shots[0][0].target
    cloud_dice: dict[str, int] = {}
    for order, weapon in shots:
        target, assist = ref.state.ships[order.target], helped.get((ship.id, order.target), 0)
        ship.spend(weapon.id)
        dusty = ref.state.field.dusty(ship.at, target.at)
        if dusty:
            if target.id not in cloud_dice:
                die = cloud_dice[target.id] = ref.dice.roll("cloud", ship.id, target.id)
                ref.tell(CloudLock(ship.id, target.id, die, die >= cloud_number(assist)))
            if cloud_dice[target.id] < cloud_number(assist if WEAPONS[weapon.kind].control else 0):
                continue
        band = aim_at(ship, target.at, target.stealth, assist).band(weapon)
        outcome, damage = Outcome(()), 0
        if band is not None:
            screen = screen_against(weapon, target.screen, dusty)
            outcome = _roll(ref, (ship.id, weapon.id, target.id), weapon, band, screen)
            damage = volley.strike(target, ship.side, outcome.hits, average_damage(weapon, band, screen))
        if outcome.knocks_out and order.system:
            volley.knock_out(target, order.system)
        ref.tell(Attack(ship.id, ship.side, type_name(weapon), target.id, ship.at, target.at, outcome.dice, damage))


def _roll(ref: Referee, path: tuple[str, ...], weapon: System, band: int, screen: int) -> Outcome:
    profile = WEAPONS[weapon.kind]
    if profile.resolver:
        return profile.resolver(weapon, band, lambda kind: ref.dice.roll(kind, *path))
    assert profile.beam_dice
    dice = (ref.dice.chains if profile.rerolls else ref.dice.singles)(profile.beam_dice(weapon, band), "beam", *path)
    return Outcome(dice, beam_hits(dice, screen))
