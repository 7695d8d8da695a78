"""The exact odds of ships' attacks on one contact, from what their side knows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, islice, product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.rehearsal import blows_from
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.mechanics.shots import Blow
from rules.mechanics.volley_odds import Barrage, Budget, HullLoss, TooManyDice
from rules.mechanics.weapons import must_be_named
from rules.orders.check import allowed, candidates
from rules.orders.families.gunnery import Fire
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


def _by_target(blows: Iterable[Blow]) -> dict[str, list[Prospect]]:
    found: dict[str, list[Prospect]] = defaultdict(list)
    for (ship, target), together in groupby(blows, lambda blow: (blow.source, blow.target)):
        found[target].append(Prospect(ship, list(together)))
    return found


def _with_guns(view: View, ship: Ship, target: str, written: Sequence[Order]) -> list[Fire]:
    """As it is ordered to; or with all that needs no naming; or, failing that, with its limited shots."""
    if ordered := [order for order in of_type(written, Fire, ship.id) if order.target == target]:
        return ordered
    if order := allowed(view, Fire(ship.id, target), written):
        return [order]
    guns = [gun for gun in ship.ready(*WEAPONS) if not WEAPONS[gun.kind].picks_system]
    limited = tuple(gun.id for gun in guns if must_be_named(ship, gun))
    order = allowed(view, Fire(ship.id, target, limited, those_able=True), written) if limited else None
    return [order] if order else []


def _aimed(view: View, orders: Sequence[Fire], written: Sequence[Order]) -> list[Prospect]:
    """For fire at one target, in place of those ships' written fire."""
    if not orders:
        return []
    firers = dict.fromkeys(order.unit for order in orders)
    sheet = [*(order for order in written if order.unit not in firers or not order.opens_fire), *orders]
    # A world is built for each target, so it holds only the contacts that are fired at.
    fired_at = {order.target: view.contacts[order.target] for order in of_type(sheet, Fire)}
    return _by_target(blows_from(replace(view, contacts=fired_at, flights={}), sheet, firers))[orders[0].target]


def _unaimed(view: View, ships: Sequence[Ship], written: Sequence[Order]) -> dict[str, list[Prospect]]:
    """Of the weapons that fire dead ahead. One that is armed needs no order."""
    armed = [ship.id for ship in ships if any(CATALOGUE[one.kind].fires_ahead for one in ship.design.systems)]
    orders = [order for order in written if order.unit not in armed or not order.opens_fire]
    for key in armed:
        ways = (allowed(view, order, written) for order in candidates(view, key) if order.fires_alone)
        orders += islice(filter(None, ways), 1)
    return _by_target(blows_from(view, orders, armed) if armed else [])


def prospects(
    view: View, written: Sequence[Order], ships: Sequence[Ship], targets: Iterable[str], most: int
) -> dict[str, list[Prospect]]:
    """At a fire window: each way in which those ships could attack, for so many of the targets that offer most."""
    unaimed = _unaimed(view, ships, written)
    guns = {key: [order for ship in ships for order in _with_guns(view, ship, key, written)] for key in targets}
    best = sorted(guns, key=lambda key: -len(unaimed[key]) - len({order.unit for order in guns[key]}))[:most]
    ways = {key: unaimed[key] + _aimed(view, guns[key], written) for key in best}
    return {key: found for key, found in ways.items() if found}


def odds(view: View, orders: Sequence[Fire], others: Sequence[Order] = (), budget: Budget | None = None) -> Odds:
    """For checked fire orders, all at one target."""
    return odds_of(view.contacts[orders[0].target], _aimed(view, orders, others), budget)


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
