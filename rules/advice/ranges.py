"""The things in a view that a range can be measured between, and which weapons could fire across it."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.basics.errors import IllegalOrder
from rules.basics.geometry import Point
from rules.basics.reasons import Reason
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.mechanics.ordnance import LAUNCHERS, load_for, loads
from rules.mechanics.weapons import aim_at
from rules.orders.check import check
from rules.orders.families.gunnery import Fire
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.fire_control import assists
from rules.orders.order import OrderContext, as_ordered
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.stand_ins import stand_in
from rules.views.view import View

_THROWN = {launcher: kind for kind, launchers in LAUNCHERS.items() if kind != "missile" for launcher in launchers}


class Thing(NamedTuple):
    kind: Literal["own", "contact", "group", "ordnance", "last", "point"]
    id: str
    side: str
    at: Point
    heading: int | None = None
    ship: Ship | None = None
    """One of the viewer's own, or the stand-in for an identified one."""

    @property
    def stealth(self) -> int:
        return self.ship.stealth if self.ship else 0

    @property
    def screen(self) -> int:
        return self.ship.screen if self.ship else 0


def things(view: View) -> dict[str, Thing]:
    found = [Thing("own", one.id, one.side, one.at, one.heading, one) for one in view.ships.values() if one.on_table]
    for contact in view.contacts.values():
        ship = stand_in(view, contact) if contact.known else None
        found.append(Thing("contact", contact.id, contact.side, contact.at, contact.heading, ship))
    found += [Thing("group", flight.id, flight.side, flight.at) for flight in view.flights.values()]
    for marker in view.markers.values():
        heading = marker.heading if marker.kind == "missile" else None
        found.append(Thing("ordnance", marker.id, marker.side, marker.at, heading))
    found += [Thing("last", last.id, last.side, last.at) for last in view.last_known]
    return {thing.id: thing for thing in found}


class Battery(NamedTuple):
    """A ship's working weapons, by how they stand to one target. Missiles have no arc or reach, and are left out."""

    can_fire: list[System]
    near_enough: list[System]
    """They bear and reach, but are stopped."""
    fall_short: list[System]
    do_not_bear: list[System]
    stopped: dict[Reason, list[System]]
    """Of those that bear."""


def battery(view: View, sheet: Sheet, ship: Ship, target: Thing) -> Battery:
    orders, pair = sheet.get(view.window, []), (ship.id, target.id)
    ship = as_ordered(view, ship, orders)
    assist = assists(view, orders, pair).get(pair) if ship.id in view.ships else None
    aim = aim_at(view.field, ship, target, assist.sensor.assist if assist else 0)
    found = Battery([], [], [], [], {})
    for weapon in ship.ready(*WEAPONS, *_THROWN):
        if not loads(ship, weapon):
            continue
        if not aim.bears(weapon):
            found.do_not_bear.append(weapon)
            continue
        is_a_gun = weapon.kind in WEAPONS
        hindrance = ship.hindrance(Act.ATTACK if is_a_gun else Act.LAUNCH, using=weapon)
        why = hindrance() if hindrance else None
        if aim.blocked or not (aim.shot(weapon) if is_a_gun else load_for(ship, weapon, target.at)):
            found.fall_short.append(weapon)
        else:
            why = why or _refusal(view, ship, weapon, target)
            (found.near_enough if why else found.can_fire).append(weapon)
        if why:
            found.stopped.setdefault(why, []).append(weapon)
    return found


def _refusal(view: View, ship: Ship, weapon: System, target: Thing) -> Reason | None:
    """Of an order to fire it there. What another side's ship has charged or paid for is its secret."""
    if ship.id not in view.ships:
        return None
    view = replace(view, ships=view.ships | {ship.id: ship})
    try:
        if weapon.kind in _THROWN:
            LaunchOrdnance(ship.id, _THROWN[weapon.kind], weapon.id, target.at).checked(OrderContext(view, ()))
        elif target.kind == "contact":
            check(replace(view, window=view.field.rules.fire_windows[0]), Fire(ship.id, target.id, (weapon.id,)))
    except IllegalOrder as refusal:
        return refusal.reason
    return None
