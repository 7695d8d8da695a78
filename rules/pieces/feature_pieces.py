"""Pieces that only a feature reads. They are declared here because states and views store them."""

import msgspec

from rules.basics.geometry import Point


class Front(msgspec.Struct, frozen=True, omit_defaults=True):
    """X1: what a weapon has sent dead ahead. Everyone sees it."""

    ship: str
    side: str
    kind: str
    """Of the system that made it."""
    start: Point
    heading: int
    phase: int = 0
    """The fire phases that it has already swept in."""


class Mine(msgspec.Struct, frozen=True):
    """Everyone knows all of it."""

    id: str
    side: str
    at: Point
    laid: int
    """X5: the move's number. It is live from the next."""


POOL_NAMES = ("move", "attack", "defence", "repair")


class Pools(msgspec.Struct, frozen=True, omit_defaults=True):
    """B2: how a bioship has shared out its power for a turn."""

    move: int = 0
    attack: int = 0
    defence: int = 0
    repair: int = 0

    @property
    def total(self) -> int:
        return self.move + self.attack + self.defence + self.repair

    def __str__(self) -> str:
        return " ".join(f"{name} {getattr(self, name)}" for name in POOL_NAMES if getattr(self, name)) or "move 0"
