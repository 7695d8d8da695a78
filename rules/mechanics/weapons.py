"""G1, G2, G7 and S7: what a ship's guns can do, and the shot that each gets along its line to a target."""

import math
from collections.abc import Iterable
from typing import Protocol

import msgspec

from rules.basics.geometry import TOLERANCE, Point, arcs_to, distance
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.system import System
from rules.designs.weapon import Defence, Shot
from rules.mechanics.sensors import stealthy_range
from rules.pieces.battlefield import Battlefield
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship

DUST_LOCKS_ON = 4


def loaded(weapon: System, power: int, special: bool = False) -> System:
    load = WEAPONS[weapon.kind].loaded
    return load(weapon, power, special) if load else weapon


def defence_of(system: System) -> Defence | None:
    return CATALOGUE[system.kind].defence(system)


def defenders(ship: Ship) -> dict[System, Defence]:
    """Its working, unspent weapons that can defend, in design order."""
    defences = {system: defence_of(system) for system in ship.design.systems}
    return {system: defence for system, defence in defences.items() if defence and ship.usable(system)}


def must_be_named(ship: Ship, weapon: System) -> bool:
    traits = WEAPONS[weapon.kind]
    return traits.picks_system or weapon.id in ship.stores.shots or traits.hull_cost > 0


def unasked(ship: Ship) -> list[System]:
    """The weapons that fire without being named."""
    return [weapon for weapon in ship.ready(*WEAPONS) if not must_be_named(ship, weapon)]


def reach(system: System) -> int:
    weapon = WEAPONS[system.kind]
    return weapon.band_length(system) * weapon.bands(system)


def band_step(systems: Iterable[System]) -> int:
    """Each of their bands ends at a multiple of this."""
    return math.gcd(*[WEAPONS[system.kind].band_length(system) for system in systems])


def band_at(system: System, length: float, poor_sensors: bool = False) -> int | None:
    """The band that holds a target at this range, from 0; None out of reach. H4: damaged sensors push it out."""
    weapon = WEAPONS[system.kind]
    bands = weapon.bands(system)
    if poor_sensors and bands == 1:
        length *= 2
    band = max(0, math.ceil((length - TOLERANCE) / weapon.band_length(system)) - 1)
    if poor_sensors and bands > 1:
        band += 1
    return band if band < bands else None


class Lock(msgspec.Struct, frozen=True):
    """One fire control's job."""

    family: str
    target: str
    system: str | None = None


def lock_for(weapon: System, target: str, system: str | None = None) -> Lock | None:
    traits = WEAPONS[weapon.kind]
    return Lock(traits.control, target, system if traits.picks_system else None) if traits.control else None


def open_arcs(ship: Condition, at: Point, heading: int, target: Point, under_thrust: bool) -> tuple[str, ...]:
    """The arcs through which the ship can fire at that point."""
    arcs = arcs_to(at, heading, target, ship.rolled)
    return tuple(arc for arc in arcs if arc != "A") if under_thrust and "A" in arcs else arcs


class Aim(msgspec.Struct, frozen=True):
    arcs: tuple[str, ...]
    length: float
    stealth: int
    screen: int
    dusty: bool
    assist: int
    """The level of the sensor that helps."""
    poor_sensors: bool
    blocked: bool = False
    """A2: by an asteroid."""

    def bears(self, weapon: System) -> bool:
        return not {*self.arcs}.isdisjoint(weapon.arcs)

    def rounded(self, step: int) -> "Aim":
        """One aim for all those that give the same shots to weapons whose bands end at multiples of `step`."""
        if self.poor_sensors or self.assist:
            return self
        length = stealthy_range(self.length, self.stealth) if self.stealth else self.length
        edge = step * math.ceil((length - TOLERANCE) / step)
        return Aim(self.arcs, edge, 0, self.screen, self.dusty, 0, False, self.blocked)

    def cloud_number(self, weapon: System | None = None) -> int:
        """G7: the least that locks on through dust, for that weapon or for any that a fire control directs."""
        return DUST_LOCKS_ON - self._assist(weapon) if self.dusty else 1

    def _assist(self, weapon: System | None) -> int:
        return self.assist if not weapon or WEAPONS[weapon.kind].control else 0

    def shot(self, weapon: System) -> Shot | None:
        """None if it does not bear or reach, or the line is blocked."""
        if self.blocked or not self.bears(weapon):
            return None
        length = stealthy_range(self.length, self.stealth - self._assist(weapon)) if self.stealth else self.length
        band = band_at(weapon, length, self.poor_sensors)
        return None if band is None else Shot(weapon, band, min(2, self.screen + self.dusty), self.cloud_number(weapon))


class Target(Protocol):
    """The truth for the referee, and for a side whatever it knows."""

    @property
    def at(self) -> Point: ...
    @property
    def stealth(self) -> int: ...
    @property
    def screen(self) -> int: ...


def aim_at(field: Battlefield, ship: Ship, target: Target, assist: int = 0) -> Aim:
    start, end = ship.at, target.at
    arcs = open_arcs(ship, start, ship.heading, end, ship.under_thrust)
    dusty, blocked = field.dusty(start, end), field.blocked(start, end)
    poor_sensors = "sensors" in ship.down
    return Aim(arcs, distance(start, end), target.stealth, target.screen, dusty, assist, poor_sensors, blocked)
