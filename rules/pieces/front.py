"""X1: what a nova cannon or a wave gun sends dead ahead. Everyone sees it."""

from typing import Literal

import msgspec

from rules.basics.geometry import Point

FrontKind = Literal["nova", "wave"]


class Front(msgspec.Struct, frozen=True, omit_defaults=True):
    ship: str
    side: str
    kind: FrontKind
    start: Point
    heading: int
    phase: int = 0
    """The fire phases that it has already swept in."""
