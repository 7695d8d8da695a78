"""A course that stands: what a ship's helm steers for in every turn in which it has no move."""

from typing import Literal

import msgspec

from rules.basics.geometry import Point

CourseKind = Literal["close", "keep", "station", "go", "exit"]


class Course(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: CourseKind
    mark: str = ""
    """The contact, or the friend to hold station on. Empty for the nearest enemy."""
    at: Point | None = None
    """Where it goes."""
    mu: int | None = None
    """The range to keep."""
    speed: int | None = None
