"""How a piece is moving, and what its helm can be told. `rules.mechanics.movement` says where that leads."""

import msgspec

from rules.basics.geometry import Point, advance


class Motion(msgspec.Struct, frozen=True, omit_defaults=True):
    at: Point = (0.0, 0.0)
    heading: int = 12
    """The clock point that it faces, which sets its arcs."""
    velocity: int = 0

    @property
    def course(self) -> int:
        """The clock point that it travels towards. Under cinematic movement a ship goes where it faces."""
        return self.heading

    def ahead(self, length: float) -> Point:
        return advance(self.at, self.course, length)


class Manoeuvre(msgspec.Struct, frozen=True, omit_defaults=True):
    """A plot, or a mid-turn change."""

    turn: int = 0
    """Points; starboard is positive."""
    accel: int = 0
    roll: bool = False

    @property
    def burns(self) -> bool:
        """G1: whether it bars fire through the aft arc."""
        return bool(self.accel)

    @property
    def holds_course(self) -> bool:
        """F2: whether it allows flight operations."""
        return not (self.turn or self.accel)

    @property
    def effort(self) -> tuple[int, int]:
        """Sorts manoeuvres, the gentlest first."""
        return abs(self.turn) + abs(self.accel), abs(self.turn)


STEADY = Manoeuvre()
