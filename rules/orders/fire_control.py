"""G1, G2 and S7: what bears, what reaches and what directs it. Checking and resolving both use these."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.basics.geometry import Point, arcs_to, distance, near
from rules.designs.system import System
from rules.mechanics.sensors import RELAY_REACH, Sensor, sensors_of, stealthy_range
from rules.mechanics.weapons import WEAPONS, band_at
from rules.orders.model import Fire, Order, of_type
from rules.orders.standing import sweepers
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

Lock = tuple[str, str, str | None]
"""One fire control's job: a family of weapons, a target and, for needles, a system."""


def open_arcs(ship: Condition, at: Point, heading: int, target: Point, under_thrust: bool) -> tuple[str, ...]:
    """The arcs through which the ship can fire at that point."""
    arcs = arcs_to(at, heading, target, ship.rolled)
    return tuple(arc for arc in arcs if arc != "A") if under_thrust else arcs


class Aim(NamedTuple):
    """One ship's line on one target."""

    arcs: tuple[str, ...]
    length: float
    stealth: int = 0
    assist: int = 0
    poor_sensors: bool = False

    def bears(self, weapon: System) -> bool:
        return any(map(weapon.arcs.__contains__, self.arcs))

    def band(self, weapon: System) -> int | None:
        if not self.bears(weapon):
            return None
        stealth = self.stealth - (self.assist if WEAPONS[weapon.kind].control else 0)
        return band_at(weapon, stealthy_range(self.length, stealth), self.poor_sensors)


def aim_at(ship: Ship, target: Point, stealth: int, assist: int = 0) -> Aim:
    arcs = open_arcs(ship, ship.at, ship.heading, target, ship.under_thrust)
    return Aim(arcs, distance(ship.at, target), stealth, assist, "sensors" in ship.down)


def known_aim(view: View, ship: Ship, contact: Contact, orders: Sequence[Order]) -> Aim:
    """The line as the side believes it to be, were the ship to fire after the given orders."""
    wanted = contact.stealth or view.field.dusty(ship.at, contact.at)
    assist = assists(view, orders, (ship.id, contact.id)).get((ship.id, contact.id), 0) if wanted else 0
    return aim_at(ship, contact.at, contact.stealth, assist)


def lock_for(weapon: System, order: Fire) -> Lock | None:
    control = WEAPONS[weapon.kind].control
    return (control, order.target, order.system if weapon.kind == "needle" else None) if control else None


def locks(ship: Ship, orders: Iterable[Fire]) -> list[Lock]:
    """The fire controls that these orders need, in the order given."""
    needed = (lock_for(ship.design.by_id[name], order) for order in orders for name in order.weapons)
    return [lock for lock in dict.fromkeys(needed) if lock]


def cloud_number(assist: int) -> int:
    """G7: the least that locks on through dust."""
    return 4 - assist


def lock_chance(aim: Aim, dusty: bool) -> float:
    return (7 - cloud_number(aim.assist)) / 6 if dusty else 1.0


def assists(view: View, orders: Sequence[Order], *more: tuple[str, str]) -> dict[tuple[str, str], int]:
    """S7, S11: the level of sensor that assists each (ship, target), chosen by what the side knows.

    Targets known to need help come first, then unidentified ones, each in the order given.
    """
    sweeping = {ship.id for ship in sweepers(view, orders)}
    free = {s.id: found for s in view.fleet if s.visible and s.id not in sweeping and (found := sensors_of(s))}
    if not free:
        return {}
    directed = [(f.unit, f.target) for f in of_type(orders, Fire) if locks(view.ships[f.unit], [f])]
    needs = {pair: _need(view, *pair) for pair in (*directed, *more) if pair[1] in view.contacts}
    pairs = sorted((pair for pair in needs if needs[pair]), key=lambda pair: not _sure_need(view, *pair))
    given: dict[tuple[str, str], int] = {}
    for pair in pairs:
        if sensor := _best_fit(free.get(pair[0], []), needs[pair]):
            free[pair[0]].remove(sensor)
            given[pair] = sensor.assist
    relays = [view.ships[key] for key in free if view.ships[key].working("relay") and view.ships[key].in_control]
    for pair in pairs:
        for relay in relays:
            have = given.get(pair, 0)
            if have >= needs[pair] or relay.id == pair[0] or not near(relay.at, view.ships[pair[0]].at, RELAY_REACH):
                continue
            at = view.contacts[pair[1]].at
            offered = [s for s in free[relay.id] if s.assist > have and near(relay.at, at, s.identifies)]
            if sensor := _best_fit(offered, needs[pair]):
                free[relay.id].remove(sensor)
                given[pair] = sensor.assist
    return given


def _sure_need(view: View, ship: str, target: str) -> int:
    contact, firer = view.contacts[target], view.ships[ship]
    if view.field.dusty(firer.at, contact.at):
        return 2
    if not contact.stealth:
        return 0
    hindered = aim_at(firer, contact.at, contact.stealth)
    helped = hindered._replace(assist=contact.stealth)
    return contact.stealth * any(hindered.band(weapon) != helped.band(weapon) for weapon in firer.ready(*WEAPONS))


def _need(view: View, ship: str, target: str) -> int:
    return 2 if view.contacts[target].kind in ("signature", "bogey") else _sure_need(view, ship, target)


def _best_fit(sensors: Sequence[Sensor], need: int) -> Sensor | None:
    enough = [sensor for sensor in sensors if sensor.assist >= need]
    return min(enough) if enough else max(sensors, default=None)
