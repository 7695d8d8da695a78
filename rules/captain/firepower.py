"""Rough tables of what a ship can do in each arc at each range, quick enough to search with."""

import math
from functools import lru_cache

from rules.advice.targets import apparent_mass
from rules.basics.geometry import ARCS, arcs_clockwise
from rules.designs.system import System
from rules.mechanics.ordnance import loads
from rules.mechanics.shots import average_damage
from rules.mechanics.weapons import WEAPONS, Shot, band_at, charged
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.view import Contact

Table = tuple[tuple[float, ...], ...]
"""Average damage by arc, then by 6 mu step."""

STEP = 6
STEPS = 10
_LAUNCHERS = {"sml": (4.0, 24), "smr": (4.0, 24), "plasma": (1.5, 30)}
_MASS_FOR_A_BEAM = 16


@lru_cache(maxsize=2048)
def _table(weapons: tuple[System, ...], screen: int, poor_sensors: bool, rolled: bool) -> Table:
    def value(weapon: System, length: int) -> float:
        if weapon.kind in _LAUNCHERS:
            worth, reach = _LAUNCHERS[weapon.kind]
            return worth * max(1, weapon.size) if length <= reach else 0
        band = band_at(weapon, length, poor_sensors)
        return 0 if band is None else average_damage(Shot(weapon, band, screen))

    def bearing(arc: str) -> list[System]:
        """One stinger can take all the power, so more add nothing."""
        able = [weapon for weapon in weapons if arc in weapon.arcs]
        spare = [weapon for weapon in able if weapon.kind == "stinger"][1:]
        return [weapon for weapon in able if weapon not in spare]

    arcs = arcs_clockwise(rolled)
    return tuple(tuple(sum(value(w, STEP * (step + 1)) for w in bearing(arc)) for step in range(STEPS)) for arc in arcs)


def firepower(ship: Condition, screen: int) -> Table:
    if isinstance(ship, Ship) and ship.decoy:
        # It flies as the ship that it pretends to be.
        return _guess(ship.design.mass, screen)
    if not ship.working("fc"):
        return _table((), 0, False, False)
    kinds = [*WEAPONS, *_LAUNCHERS]
    if isinstance(ship, Ship):
        weapons = [weapon for weapon in ship.ready(*kinds) if loads(ship, weapon)]
    else:
        weapons = [weapon for kind in kinds for weapon in ship.working(kind)]
    if ship.design.bioship:
        weapons = [charged(weapon, ship.power * 2 // 3) for weapon in weapons if weapon.kind == "stinger"]
    return _table(tuple(weapons), screen, "sensors" in ship.down, ship.rolled)


def threat_of(contact: Contact, screen: int) -> Table:
    """An unidentified contact is taken for a beam ship of the size that it shows."""
    if contact.known:
        return firepower(contact.known, screen)
    return _guess(apparent_mass(contact), screen)


def _guess(mass: int, screen: int) -> Table:
    return _table((System("", "beam", 2, "", ARCS),) * max(1, mass // _MASS_FOR_A_BEAM), screen, False, False)


def lookup(table: Table, off_bow: float, length: float, blur: float) -> float:
    """The table's value, averaged over `blur` mu of doubt about the range."""
    row = table[int((off_bow + 30) % 360 // 60) % 6]
    near, far = max(0, math.ceil((length - blur) / STEP) - 1), max(0, math.ceil((length + blur) / STEP) - 1)
    return ((row[near] if near < STEPS else 0) + (row[far] if far < STEPS else 0)) / 2
