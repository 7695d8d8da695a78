"""The exact odds of ships' fire on one contact, from what the firing side knows."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rules.mechanics.shot_odds import average_damage, resolver_chances, screen_against
from rules.mechanics.volley_odds import Barrage, HullLoss, TooManyDice
from rules.mechanics.weapons import WEAPONS
from rules.orders.fire_control import known_aim, lock_chance
from rules.orders.model import Fire, Order
from rules.pieces.condition import Condition
from rules.views.view import View


class Odds(NamedTuple):
    damage: float
    threshold: float | None = None
    """The chance of completing the next hull row or more. None, like `kill`, where it cannot be worked out."""
    kill: float | None = None


def odds(view: View, shots: Sequence[Fire], others: Sequence[Order] = ()) -> Odds:
    """For checked fire orders, all at one target."""
    contact = view.contacts[shots[0].target]
    known = contact.known
    volleys: list[tuple[float, Barrage]] = []
    damage = 0.0
    for unit in dict.fromkeys(shot.unit for shot in shots):
        ship, volley = view.ships[unit], Barrage()
        aim, dusty = known_aim(view, ship, contact, others), view.field.dusty(ship.at, contact.at)
        locks_on = lock_chance(aim, dusty)
        for weapon in (ship.design.by_id[name] for shot in shots if shot.unit == unit for name in shot.weapons):
            if (band := aim.band(weapon)) is None:
                continue
            profile, screen = WEAPONS[weapon.kind], screen_against(weapon, known.screen if known else 0, dusty)
            damage += locks_on * average_damage(weapon, band, screen)
            if profile.beam_dice:
                volley.beam_dice[screen, profile.rerolls] += profile.beam_dice(weapon, band)
            else:
                volley.shots.append(resolver_chances(weapon.kind, weapon.size, band))
        volleys.append((locks_on, volley))
    try:
        return Odds(damage, *_chances(known, volleys)) if known else Odds(damage)
    except TooManyDice:
        return Odds(damage)


def _chances(target: Condition, volleys: list[tuple[float, Barrage]]) -> tuple[float, float]:
    loss = HullLoss(target.armour, target.hull)
    row_left = target.design.row_ends[target.rows_lost] - target.damage
    threshold = kill = 0.0
    # Each ship's lock through dust is all or nothing, so take every combination of them.
    for locked in product(*([(chance, one)] + [(1 - chance, Barrage())] * (chance < 1) for chance, one in volleys)):
        weight = prod(chance for chance, _ in locked)
        for lost, chance in loss.of(sum((one for _, one in locked), Barrage())).items():
            threshold += weight * chance * (lost >= row_left)
            kill += weight * chance * (lost >= target.hull)
    return threshold, kill
