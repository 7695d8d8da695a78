"""W1: what a scenario asks of a side."""

from typing import Literal

import msgspec

from rules.basics.geometry import Point, near
from rules.designs.design import Design
from rules.pieces.battlefield import Edge

ObjectiveKind = Literal["exit", "destroy", "survive", "hold", "identify"]


class Objective(msgspec.Struct, frozen=True, omit_defaults=True):
    side: str
    kind: ObjectiveKind
    points: int
    """For each ship, or for each turn of a `hold`."""
    ships: tuple[str, ...] = ()
    """Names. One stands for every ship that has it."""
    edge: Edge | None = None
    at: Point | None = None
    radius: float = 0
    secret: bool = False

    @property
    def is_about_enemies(self) -> bool:
        return self.kind in ("destroy", "identify")

    def names(self, side: str, design: Design) -> bool:
        """Whether it is about that side's ship."""
        return design.name in self.ships and (side != self.side) == self.is_about_enemies

    def encloses(self, point: Point) -> bool:
        return self.at is not None and near(self.at, point, self.radius)
