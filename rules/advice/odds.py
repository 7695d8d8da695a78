"""The exact odds of ships' attacks on one contact, from what their side knows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, product
from math import prod
from typing import NamedTuple

from rules.advice.rehearsal import blows_from
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.mechanics.shots import Blow
from rules.mechanics.volley_odds import Barrage, Budget, HullLoss, TooManyDice
from rules.orders.check import allowed, candidates
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


class Odds(NamedTuple):
    damage: float
    threshold: float | None = None
    """The chance of completing the next hull row or more. None, like `kill`, where it cannot be worked out."""
    kill: float | None = None


class Prospect(NamedTuple):
    """What one ship could do to one contact, in one way."""

    ship: str
    blows: list[Blow]

    @property
    def average(self) -> float:
        return sum(blow.average for blow in self.blows)


def _in_place_of_their_fire(orders: Sequence[Order], others: Sequence[Order]) -> list[Order]:
    units = {order.unit for order in orders}
    return [*(one for one in others if one.unit not in units or not (one.opens_fire or isinstance(one, Hold))), *orders]


def _by_ship(blows: Iterable[Blow], ships: Iterable[str], target: str) -> list[Prospect]:
    aimed = [blow for blow in blows if blow.target == target]
    prospects = (Prospect(ship, [blow for blow in aimed if blow.source == ship]) for ship in dict.fromkeys(ships))
    return [prospect for prospect in prospects if prospect.blows]


def _with_guns(view: View, ship: Ship, target: str, written: Sequence[Order]) -> list[Fire]:
    """As it is ordered to; or with all that needs no naming; or, failing that, with its limited shots."""
    if ordered := [order for order in of_type(written, Fire, ship.id) if order.target == target]:
        return ordered
    limited = tuple(gun.id for gun in ship.ready(*WEAPONS) if not WEAPONS[gun.kind].picks_system)
    attempts = (Fire(ship.id, target), Fire(ship.id, target, limited, those_able=True))
    return list(islice(filter(None, (allowed(view, order, written) for order in attempts)), 1))


def prospects(
    view: View, written: Sequence[Order], ships: Sequence[Ship], targets: Iterable[str]
) -> dict[str, list[Prospect]]:
    """At a fire window: each way in which each of those ships could attack each of those contacts that it can."""
    ahead = [ship for ship in ships if any(CATALOGUE[system.kind].fires_ahead for system in ship.design.systems)]
    alone: list[Order] = []
    for ship in ahead:
        orders = (allowed(view, order, written) for order in candidates(view, ship.id) if order.fires_alone)
        alone += islice(filter(None, orders), 1)
    blows = blows_from(view, _in_place_of_their_fire(alone, written)) if ahead else []
    found = {}
    for target in targets:
        guns = [order for ship in ships for order in _with_guns(view, ship, target, written)]
        unaimed = _by_ship((blow for blow in blows if not blow.shot), (ship.id for ship in ahead), target)
        if ways := unaimed + _prospects_of(view, guns, written):
            found[target] = ways
    return found


def _prospects_of(view: View, orders: Sequence[Fire], others: Sequence[Order]) -> list[Prospect]:
    if not orders:
        return []
    blows = blows_from(view, _in_place_of_their_fire(orders, others))
    return _by_ship(blows, (order.unit for order in orders), orders[0].target)


def odds(view: View, orders: Sequence[Fire], others: Sequence[Order] = (), budget: Budget | None = None) -> Odds:
    """For checked fire orders, all at one target."""
    return odds_of(view.contacts[orders[0].target], _prospects_of(view, orders, others), budget)


def odds_of(contact: Contact, attacks: Sequence[Prospect], budget: Budget | None = None) -> Odds:
    """For attacks that are made together."""
    damage, target, budget = sum(attack.average for attack in attacks), contact.known, budget or Budget()
    if not target:
        return Odds(damage)
    volleys = tuple(tuple(blow[1:5] for blow in attack.blows) for attack in attacks)
    key = contact.id, target.hull, tuple(target.armour), volleys
    try:
        if key not in budget.worked_out:
            budget.worked_out[key] = _chances(target, attacks, budget)
    except TooManyDice:
        return Odds(damage)
    return Odds(damage, *budget.worked_out[key])


def _by_cloud_die(attack: Prospect) -> list[tuple[float, Barrage]]:
    """G7: one die settles which of a ship's shots are fired."""
    shots = [blow.shot for blow in attack.blows if blow.shot]
    unaimed = Barrage(shots=[die for blow in attack.blows for die in blow.dice])
    fired = Counter(tuple(shot for shot in shots if die >= shot.cloud_number) for die in range(1, 7))
    return [(faces / 6, Barrage.of(locked) + unaimed) for locked, faces in fired.items()]


def _chances(target: Condition, attacks: Sequence[Prospect], budget: Budget) -> tuple[float, float]:
    loss = HullLoss(target.armour, target.hull, budget)
    row_left = target.design.row_ends[target.rows_lost] - target.damage
    threshold = kill = 0.0
    for locked in product(*map(_by_cloud_die, attacks)):
        weight = prod(chance for chance, _ in locked)
        for lost, chance in loss.of(sum((one for _, one in locked), Barrage())).items():
            if lost >= row_left:
                threshold += weight * chance
            if lost >= target.hull:
                kill += weight * chance
    return threshold, kill
