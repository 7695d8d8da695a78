"""X1: what a weapon has sent dead ahead. Everyone sees it."""

import msgspec

from rules.basics.geometry import Point


class Front(msgspec.Struct, frozen=True, omit_defaults=True):
    ship: str
    side: str
    kind: str
    """Of the system that made it."""
    start: Point
    heading: int
    phase: int = 0
    """The fire phases that it has already swept in."""
