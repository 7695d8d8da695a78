"""The tape measure: the things in a view that can be measured between, and what bears and reaches."""

from typing import Literal, NamedTuple

from rules.basics.geometry import Point
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.mechanics.ordnance import LAUNCHERS, load_for, loads
from rules.mechanics.weapons import Aim, aim_at
from rules.orders.fire_control import assists
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.stand_ins import stand_in
from rules.views.view import View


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
    found = [
        *(Thing("own", s.id, s.side, s.at, s.heading, s) for s in view.ships.values() if s.on_table),
        *(
            Thing("contact", c.id, c.side, c.at, c.heading, (stand_in(view, c) if c.known else None))
            for c in view.contacts.values()
        ),
        *(Thing("group", f.id, f.side, f.at) for f in view.flights.values()),
        *(
            Thing("ordnance", m.id, m.side, m.at, m.heading if m.kind == "missile" else None)
            for m in view.markers.values()
        ),
        *(Thing("last", last.id, last.side, last.at) for last in view.last_known),
    ]
    return {thing.id: thing for thing in found}


class Battery(NamedTuple):
    """A ship's working weapons, by how they stand to one target. Missiles have no arc or reach, and are left out."""

    reach: list[System]
    fall_short: list[System]
    do_not_bear: list[System]


def battery(view: View, sheet: Sheet, ship: Ship, target: Thing) -> Battery:
    aim = aim_at(view.field, ship, target, _assist(view, sheet, ship, target))
    found = Battery([], [], [])
    for weapon in ship.ready(*WEAPONS, *LAUNCHERS["salvo"], *LAUNCHERS["plasma"]):
        if not loads(ship, weapon):
            continue
        if not aim.bears(weapon):
            found.do_not_bear.append(weapon)
        elif _reaches(ship, weapon, aim, target.at):
            found.reach.append(weapon)
        else:
            found.fall_short.append(weapon)
    return found


def _assist(view: View, sheet: Sheet, ship: Ship, target: Thing) -> int:
    pair = (ship.id, target.id)
    given = assists(view, sheet.get(view.window, []), pair).get(pair) if ship.id in view.ships else None
    return given.sensor.assist if given else 0


def _reaches(ship: Ship, weapon: System, aim: Aim, at: Point) -> bool:
    return not aim.blocked and bool(aim.shot(weapon) if weapon.kind in WEAPONS else load_for(ship, weapon, at))
