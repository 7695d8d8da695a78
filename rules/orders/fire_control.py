"""G2, S7 and S11: the fire controls and sensors that a side's orders use. Checking and resolving both ask here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import near
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.mechanics.sensors import SENSORS, Sensor, sensors_of
from rules.mechanics.weapons import Aim, Lock, aim_at
from rules.orders.order import BaseOrder, by_unit, standing_after
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

Pair = tuple[str, str]
"""A ship and its target."""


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


def has_control_for(ship: Ship, gun: System, orders: Sequence[BaseOrder]) -> bool:
    """Whether, after these orders, it could still be fired at some target."""
    family = WEAPONS[gun.kind].control
    return not family or free_controls(ship, orders) > 0 or any(lock.family == family for lock in locks(ship, orders))


def known_aims(view: View, ship: Ship, contacts: Sequence[Contact], orders: Sequence[BaseOrder]) -> list[Aim]:
    """Each line as the side believes it to be, were the ship to fire along that one after the given orders."""
    aims = [aim_at(view.field, ship, contact) for contact in contacts]
    hindered = [place for place, aim in enumerate(aims) if aim.stealth or aim.dusty]
    # Only through a relay do other ships' sensors and targets bear on this one's.
    linked = ship.id in view.relays_near
    if not hindered or not (linked or sensors_of(ship)):
        return aims
    sensors = _Sensors(view, [one for one in view.with_sensors if linked or one.id == ship.id], orders)
    for place in hindered:
        pair = (ship.id, contacts[place].id)
        if helper := sensors.shared_out(pair).get(pair):
            aims[place] = replace(aims[place], assist=helper.sensor.assist)
    return aims


def known_aim(view: View, ship: Ship, contact: Contact, orders: Sequence[BaseOrder]) -> Aim:
    return known_aims(view, ship, [contact], orders)[0]


def assists(view: View, orders: Sequence[BaseOrder], *more: Pair) -> dict[Pair, Assist]:
    """S7, S11: the sensor that assists each (ship, target), chosen by what the side knows."""
    return _Sensors(view, view.with_sensors, orders).shared_out(*more)


class _Need(NamedTuple):
    level: int
    is_guess: bool


class _Sensors:
    """Those of some ships, and the calls that the orders make on them."""

    def __init__(self, view: View, ships: Sequence[Ship], orders: Sequence[BaseOrder]) -> None:
        self._view = view
        own = by_unit(orders) if ships else {}
        self._free = {ship.id: _offered_by(ship) for ship in ships if not sweeps(ship, own[ship.id])}
        self._relays_near = view.relays_near if any(ship.working("relay") for ship in ships) else {}
        self._needs = self._needs_of(
            (order.unit, lock.target)
            for order in orders
            if order.unit in self._free or order.unit in self._relays_near
            for lock in order.locks(view.ships[order.unit])
        )

    def _needs_of(self, pairs: Iterable[Pair]) -> dict[Pair, _Need]:
        needs = {}
        for ship, target in dict.fromkeys(pairs):
            if contact := self._view.contacts.get(target):
                sure = _sure_need(self._view, ship, target)
                level = 2 if contact.kind in ("signature", "bogey") else sure
                if level:
                    needs[ship, target] = _Need(level, not sure)
        return needs

    def shared_out(self, *more: Pair) -> dict[Pair, Assist]:
        """Targets known to need help come first, then unidentified ones, each in the order given."""
        if not self._free:
            return {}
        view, free = self._view, {key: list(offered) for key, offered in self._free.items()}
        needs = self._needs | self._needs_of(more)
        pairs = sorted(needs, key=lambda pair: needs[pair].is_guess)
        given: dict[Pair, Assist] = {}
        for pair in pairs:
            if best := _best_fit(free.get(pair[0], []), needs[pair].level):
                free[pair[0]].remove(best)
                given[pair] = best
        for pair in pairs:
            for relay in self._relays_near.get(pair[0], ()):
                need = needs[pair].level
                have = given[pair].sensor.assist if pair in given else 0
                if have >= need or not free.get(relay.id):
                    continue
                at = view.contacts[pair[1]].at
                able = [s for s in free[relay.id] if s.sensor.assist > have and near(relay.at, at, s.sensor.identifies)]
                if best := _best_fit(able, need):
                    free[relay.id].remove(best)
                    given[pair] = best
        return given


def _sure_need(view: View, ship: str, target: str) -> int:
    contact, firer = view.contacts[target], view.ships[ship]
    if view.field.dusty(firer.at, contact.at):
        return 2
    if not contact.stealth:
        return 0
    hindered = aim_at(view.field, firer, contact)
    helped = replace(hindered, assist=contact.stealth)
    matters = any(hindered.shot(weapon) != helped.shot(weapon) for weapon in firer.ready(*WEAPONS))
    return contact.stealth if matters else 0


def _offered_by(ship: Ship) -> list[Assist]:
    return [Assist(sensor, ship.id, system.id) for kind, sensor in SENSORS.items() for system in ship.working(kind)]


def _best_fit(offered: Sequence[Assist], need: int) -> Assist | None:
    enough = [one for one in offered if one.sensor.assist >= need]
    return min(enough) if enough else max(offered, default=None)


def sweeps(ship: Ship, orders: Sequence[BaseOrder]) -> bool:
    return standing_after(ship, orders).sweep and ship.may(Act.SWEEP) and bool(sensors_of(ship))


def sweepers(view: View, orders: Sequence[BaseOrder]) -> list[Ship]:
    return [ship for ship in view.with_sensors if sweeps(ship, orders)]
