"""G2, S7 and S11: the fire controls and sensors that a side's orders use. Checking and resolving both ask here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.basics.geometry import near
from rules.mechanics.aim import Aim, Lock, aim_at
from rules.mechanics.sensors import RELAY_REACH, SENSORS, Sensor
from rules.mechanics.weapons import WEAPONS
from rules.orders.order import BaseOrder
from rules.orders.standing_orders import sweepers
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


class Assist(NamedTuple):
    sensor: Sensor
    ship: str
    system: str


def locks(ship: Ship, orders: Iterable[BaseOrder]) -> list[Lock]:
    """The jobs that these orders give its fire controls, in the order given."""
    return list(dict.fromkeys(lock for order in orders if order.unit == ship.id for lock in order.locks(ship)))


def free_controls(ship: Ship, orders: Sequence[BaseOrder]) -> int:
    """Those that the orders leave idle. Below 0 where some have failed since the orders were checked."""
    diverted = sum(order.controls_diverted for order in orders if order.unit == ship.id)
    return len(ship.working("fc")) - len(locks(ship, orders)) - diverted


def held_locks(ship: Ship, orders: Sequence[BaseOrder]) -> list[Lock]:
    """T3: if too few fire controls are left, the jobs that were given first keep them."""
    return locks(ship, orders)[: len(ship.working("fc"))]


def known_aim(view: View, ship: Ship, contact: Contact, orders: Sequence[BaseOrder]) -> Aim:
    """The line as the side believes it to be, were the ship to fire after the given orders."""
    aim = aim_at(view.field, ship, contact.at, contact.known)
    if not (aim.stealth or aim.dusty):
        return aim
    pair = (ship.id, contact.id)
    helper = assists(view, orders, pair).get(pair)
    return aim._replace(assist=helper.sensor.assist) if helper else aim


def assists(view: View, orders: Sequence[BaseOrder], *more: tuple[str, str]) -> dict[tuple[str, str], Assist]:
    """S7, S11: the sensor that assists each (ship, target), chosen by what the side knows.

    Targets known to need help come first, then unidentified ones, each in the order given.
    """
    sweeping = {ship.id for ship in sweepers(view, orders)}
    free = {s.id: found for s in view.fleet if s.visible and s.id not in sweeping and (found := _offered_by(s))}
    if not free:
        return {}
    directed = [(o.unit, lock.target) for o in orders if o.unit in view.ships for lock in o.locks(view.ships[o.unit])]
    needs = {pair: _need(view, *pair) for pair in dict.fromkeys((*directed, *more)) if pair[1] in view.contacts}
    pairs = sorted((pair for pair in needs if needs[pair]), key=lambda pair: not _sure_need(view, *pair))
    given: dict[tuple[str, str], Assist] = {}
    for pair in pairs:
        if best := _best_fit(free.get(pair[0], []), needs[pair]):
            free[pair[0]].remove(best)
            given[pair] = best
    relays = [view.ships[key] for key in free if view.ships[key].working("relay") and view.ships[key].in_control]
    for pair in pairs:
        for relay in relays:
            have = given[pair].sensor.assist if pair in given else 0
            if have >= needs[pair] or relay.id == pair[0] or not near(relay.at, view.ships[pair[0]].at, RELAY_REACH):
                continue
            at = view.contacts[pair[1]].at
            offered = [s for s in free[relay.id] if s.sensor.assist > have and near(relay.at, at, s.sensor.identifies)]
            if best := _best_fit(offered, needs[pair]):
                free[relay.id].remove(best)
                given[pair] = best
    return given


def _sure_need(view: View, ship: str, target: str) -> int:
    contact, firer = view.contacts[target], view.ships[ship]
    if view.field.dusty(firer.at, contact.at):
        return 2
    if not contact.stealth:
        return 0
    hindered = aim_at(view.field, firer, contact.at, contact.known)
    helped = hindered._replace(assist=contact.stealth)
    matters = any(hindered.shot(weapon) != helped.shot(weapon) for weapon in firer.ready(*WEAPONS))
    return contact.stealth if matters else 0


def _need(view: View, ship: str, target: str) -> int:
    return 2 if view.contacts[target].kind in ("signature", "bogey") else _sure_need(view, ship, target)


def _offered_by(ship: Ship) -> list[Assist]:
    return [Assist(sensor, ship.id, system.id) for kind, sensor in SENSORS.items() for system in ship.working(kind)]


def _best_fit(offered: Sequence[Assist], need: int) -> Assist | None:
    enough = [one for one in offered if one.sensor.assist >= need]
    return min(enough) if enough else max(offered, default=None)
