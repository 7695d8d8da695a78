"""The exact odds of ships' fire on one contact, from what the firing side knows."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rules.designs.weapon import Shot
from rules.mechanics.shots import expected_damage
from rules.mechanics.volley_odds import Barrage, Budget, HullLoss, TooManyDice
from rules.orders.families.gunnery import Fire
from rules.orders.fire_control import known_aim
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.condition import Condition
from rules.views.view import View


class Odds(NamedTuple):
    damage: float
    threshold: float | None = None
    """The chance of completing the next hull row or more. None, like `kill`, where it cannot be worked out."""
    kill: float | None = None


def odds(view: View, orders: Sequence[Fire], others: Sequence[Order] = (), budget: Budget | None = None) -> Odds:
    """For checked fire orders, all at one target."""
    contact = view.contacts[orders[0].target]
    volleys = []
    for unit in dict.fromkeys(order.unit for order in orders):
        ship = view.ships[unit]
        aim = known_aim(view, ship, contact, others)
        weapons = (weapon for order in of_type(orders, Fire, unit) for weapon in order.armed(ship))
        volleys.append([shot for weapon in weapons if (shot := aim.shot(weapon))])
    damage = sum(expected_damage(shot) for shots in volleys for shot in shots)
    if not (target := contact.known):
        return Odds(damage)
    budget, key = budget or Budget(), (contact.id, target.hull, tuple(target.armour), *map(tuple, volleys))
    try:
        if key not in budget.worked_out:
            budget.worked_out[key] = _chances(target, volleys, budget)
    except TooManyDice:
        return Odds(damage)
    return Odds(damage, *budget.worked_out[key])


def _by_cloud_die(shots: list[Shot]) -> list[tuple[float, Barrage]]:
    """G7: one die settles which of a ship's shots are fired."""
    fired = Counter(tuple(shot for shot in shots if die >= shot.cloud_number) for die in range(1, 7))
    return [(faces / 6, Barrage.of(locked)) for locked, faces in fired.items()]


def _chances(target: Condition, volleys: list[list[Shot]], budget: Budget) -> tuple[float, float]:
    loss = HullLoss(target.armour, target.hull, budget)
    row_left = target.design.row_ends[target.rows_lost] - target.damage
    threshold = kill = 0.0
    for locked in product(*map(_by_cloud_die, volleys)):
        weight = prod(chance for chance, _ in locked)
        for lost, chance in loss.of(sum((one for _, one in locked), Barrage())).items():
            if lost >= row_left:
                threshold += weight * chance
            if lost >= target.hull:
                kill += weight * chance
    return threshold, kill
