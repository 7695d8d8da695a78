"""A mine on the table. Everyone knows all of it."""

import msgspec

from rules.basics.geometry import Point


class Mine(msgspec.Struct, frozen=True):
    id: str
    side: str
    at: Point
    laid: int
    """X5: the half-turn. It is live from the next."""
