"""The exact odds of ships' fire on one contact, from what the firing side knows."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rules.aiming import cloud_number, known_aim
from rules.armour import HIT_ORDER, absorb, outside_in
from rules.chances import Chances, average_damage, screen_against, shot_chances
from rules.condition import Condition
from rules.orders.model import Fire, Order
from rules.view import View

_NEGLIGIBLE = 1e-10


class Odds(NamedTuple):
    damage: float
    threshold: float | None
    """The chance of completing the next hull row or more. None, like `kill`, for an unidentified contact."""
    kill: float | None


def odds(view: View, shots: Sequence[Fire], others: Sequence[Order] = ()) -> Odds:
    """For checked fire orders, all at one target."""
    contact = view.contacts[shots[0].target]
    known = contact.known
    volleys: list[tuple[float, list[Chances]]] = []
    damage = 0.0
    for unit in dict.fromkeys(shot.unit for shot in shots):
        ship = view.ships[unit]
        aim, dusty = known_aim(view, ship, contact, others), view.field.dusty(ship.at, contact.at)
        locks_on = (7 - cloud_number(aim.assist)) / 6 if dusty else 1.0
        parts: list[Chances] = []
        for weapon in (ship.design.by_id[name] for shot in shots if shot.unit == unit for name in shot.weapons):
            if (band := aim.band(weapon)) is not None:
                screen = screen_against(weapon, known.screen if known else 0, dusty)
                parts += shot_chances(weapon, band, screen)
                damage += locks_on * average_damage(weapon, band, screen)
        volleys.append((locks_on, parts))
    if not known:
        return Odds(damage, None, None)
    row_left = known.design.row_ends[known.rows_lost] - known.damage
    threshold = kill = 0.0
    # Each ship's lock through dust is all or nothing, so take every combination of them.
    for locked in product(*([(chance, parts)] + [(1 - chance, [])] * (chance < 1) for chance, parts in volleys)):
        weight = prod(chance for chance, _ in locked)
        for lost, chance in _hull_lost(known, [part for _, parts in locked for part in parts]).items():
            threshold += weight * chance * (lost >= row_left)
            kill += weight * chance * (lost >= known.hull)
    return Odds(damage, threshold, kill)


def _hull_lost(target: Condition, parts: list[Chances]) -> dict[int, float]:
    layers, hull = outside_in(target.armour), target.hull
    states: dict[tuple[int, ...], dict[int, float]] = {tuple(target.armour): {0: 1.0}}
    for part in sorted(parts, key=lambda part: min(HIT_ORDER[hit.kind] for hits in part for hit in hits)):
        after: dict[tuple[int, ...], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for armour, spread in states.items():
            likeliest = max(spread.values())
            for hits, chance in part.items():
                if chance * likeliest < _NEGLIGIBLE:
                    continue
                left = list(armour)
                through = sum(absorb(left, layers, hit) for hit in hits)
                row = after[tuple(left)]
                for lost, before in spread.items():
                    row[min(hull, lost + through)] += before * chance
        states = after
    total: dict[int, float] = defaultdict(float)
    for spread in states.values():
        for lost, chance in spread.items():
            total[lost] += chance
    return total
