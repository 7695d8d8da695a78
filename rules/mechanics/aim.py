"""G1, G2, G7 and S7: one ship's line on one target, and the shot that each weapon gets along it."""

from typing import NamedTuple

from rules.basics.geometry import Point, arcs_to, distance
from rules.designs.system import System
from rules.mechanics.sensors import stealthy_range
from rules.mechanics.weapons import WEAPONS, Shot, band_at
from rules.pieces.battlefield import Battlefield
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship


class Lock(NamedTuple):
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
    return tuple(arc for arc in arcs if arc != "A") if under_thrust else arcs


class Aim(NamedTuple):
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
        return any(map(weapon.arcs.__contains__, self.arcs))

    def cloud_number(self, weapon: System | None = None) -> int:
        """G7: the least that locks on through dust, for that weapon or for any that a fire control directs."""
        return 4 - self._assist(weapon) if self.dusty else 1

    def _assist(self, weapon: System | None) -> int:
        return self.assist if not weapon or WEAPONS[weapon.kind].control else 0

    def shot(self, weapon: System) -> Shot | None:
        """None if it does not bear or reach, or the line is blocked."""
        if self.blocked or not self.bears(weapon):
            return None
        band = band_at(weapon, stealthy_range(self.length, self.stealth - self._assist(weapon)), self.poor_sensors)
        return None if band is None else Shot(weapon, band, min(2, self.screen + self.dusty), self.cloud_number(weapon))


def aim_at(field: Battlefield, ship: Ship, at: Point, target: Condition | None, assist: int = 0) -> Aim:
    """`target` is the truth for the referee, and for a side whatever it knows."""
    return Aim(
        open_arcs(ship, ship.at, ship.heading, at, ship.under_thrust),
        distance(ship.at, at),
        target.stealth if target else 0,
        target.screen if target else 0,
        field.dusty(ship.at, at),
        assist,
        "sensors" in ship.down,
        field.blocked(ship.at, at),
    )
