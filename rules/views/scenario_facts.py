"""A1 to A3: the facts of arrivals, asteroids and aces."""

import msgspec

from rules.basics.geometry import Point
from rules.pieces.fighter_group import Pilots


class _Fact(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Arrived(_Fact, frozen=True):
    ship: str
    at: Point
    scatter: int = 0
    """With `bearing`, the dice of an arrival by FTL."""
    bearing: int = 0
    lost: bool = False


class Jolted(_Fact, frozen=True):
    """A ship is hurt by an FTL arrival close by, or by its own."""

    ship: str
    damage: int


class DodgeRolled(_Fact, frozen=True):
    """The number needed would give away the ship's thrust, so this is apart from `Dodged`."""

    ship: str
    die: int
    needs: int


class Dodged(_Fact, frozen=True):
    ship: str
    crashed: bool


class PilotsRolled(_Fact, frozen=True):
    group: str
    die: int
    pilots: Pilots


class PilotsShown(_Fact, frozen=True):
    group: str
    pilots: Pilots


ScenarioFact = Arrived | Jolted | DodgeRolled | Dodged | PilotsRolled | PilotsShown
