"""How a piece is moving, and what its helm can be told. `rules.mechanics.movement` says where that leads."""

import math
from typing import Literal

import msgspec

from rules.basics.geometry import Point, advance, bearing, shifted, turned


class Motion(msgspec.Struct, frozen=True, omit_defaults=True):
    at: Point = (0.0, 0.0)
    heading: int = 12
    """The clock point that it faces, which sets its arcs."""
    velocity: int = 0
    drift: Point | None = None
    """V1: the vector of a ship that need not go where it faces. At mid-turn it is not yet rounded to `velocity`."""

    @property
    def vector(self) -> Point:
        return self.drift or advance((0, 0), self.heading, self.velocity)

    @property
    def course(self) -> float:
        """Degrees clockwise from +y. At rest it is the heading."""
        return bearing((0, 0), self.drift) if self.drift and any(self.drift) else self.heading % 12 * 30.0

    @property
    def clock_course(self) -> int:
        return turned(12, math.floor(self.course / 30 + 0.5))

    def ahead(self, length: float) -> Point:
        """Along its course."""
        if not (self.drift and any(self.drift)):
            return advance(self.at, self.heading, length)
        return shifted(self.at, self.drift, length / math.hypot(*self.drift))


ItemKind = Literal["MD", "TP", "TS", "face", "PP", "PS", "PR"]


class PlotItem(msgspec.Struct, frozen=True, array_like=True):
    """V2: one step of a vector plot."""

    kind: ItemKind
    amount: int = 0
    towards: int = 0
    """The clock point of an advanced drive's burn."""

    @property
    def cost(self) -> int:
        return self.amount if self.kind == "MD" else 1


class Manoeuvre(msgspec.Struct, frozen=True, omit_defaults=True):
    """A plot, or a mid-turn change."""

    turn: int = 0
    """Points; starboard is positive."""
    accel: int = 0
    roll: bool = False
    items: tuple[PlotItem, ...] = ()
    """Under vector movement, in place of `turn` and `accel`."""

    @property
    def burns(self) -> bool:
        """G1: whether it bars fire through the aft arc."""
        return bool(self.accel or (self.items and any(item.kind == "MD" for item in self.items)))

    @property
    def holds_course(self) -> bool:
        """F2: whether it allows flight operations."""
        return not (self.turn or self.accel or self.items)

    @property
    def effort(self) -> tuple[int, int]:
        """Sorts manoeuvres, the gentlest first."""
        thrust = abs(self.turn) + abs(self.accel) + sum(item.cost for item in self.items)
        return thrust, abs(self.turn) + len(self.items)


STEADY = Manoeuvre()
