"""W1: what a scenario asks of a side."""

from typing import Literal, Protocol

import msgspec

from rules.basics.geometry import Point, near
from rules.basics.text import fold
from rules.designs.design import Design
from rules.designs.pricing import points as price
from rules.pieces.battlefield import Edge

ObjectiveKind = Literal["exit", "destroy", "survive", "hold", "identify"]

FLEET = "fleet"
"""The role of every ship that a player brought to a mission."""
FLAGSHIP = "flagship"
"""The dearest of them, unless the scenario gives the side a flagship."""


def same_role(one: str, other: str) -> bool:
    """A ship is a `freighter`, and an objective is about the `freighters`."""
    return one.removesuffix("s") == other.removesuffix("s")


def read_role(text: str) -> str:
    return fold(text).removeprefix("the ")


class Unit(Protocol):
    """A ship, before or during its battle."""

    @property
    def side(self) -> str: ...

    @property
    def design(self) -> Design: ...

    @property
    def roles(self) -> tuple[str, ...]: ...


class Objective(msgspec.Struct, frozen=True, omit_defaults=True):
    side: str
    kind: ObjectiveKind
    points: int
    """For each ship, or for each turn of a `hold`."""
    ships: tuple[str, ...] = ()
    """Names. One stands for every ship of the scenario's that has it."""
    edge: Edge | None = None
    at: Point | None = None
    radius: float = 0
    secret: bool = False
    roles: tuple[str, ...] = ()
    by_price: bool = False
    """`points` is then a percentage of each ship's price."""

    @property
    def is_about_enemies(self) -> bool:
        return self.kind in ("destroy", "identify")

    @property
    def subjects(self) -> tuple[str, ...]:
        """Each stands for one ship or more."""
        return (*self.ships, *self.roles)

    @property
    def is_open_ended(self) -> bool:
        """Whether it names a role that any number of ships may have."""
        return any(not same_role(role, FLAGSHIP) for role in self.roles)

    def concerns(self, side: str) -> bool:
        """Whether it can be about that side's ships."""
        return (side != self.side) == self.is_about_enemies

    def roles_of(self, unit: Unit) -> list[str]:
        """Those of the unit's roles that it names."""
        return [held for held in unit.roles if any(same_role(role, held) for role in self.roles)]

    def names(self, unit: Unit) -> bool:
        # Players name the ships that they bring, so those names cannot be allowed to score.
        by_name = unit.design.name in self.ships and FLEET not in unit.roles
        return (by_name or bool(self.roles and self.roles_of(unit))) and self.concerns(unit.side)

    def points_for(self, design: Design) -> int:
        return round(self.points * price(design) / 100) if self.by_price else self.points

    def encloses(self, point: Point) -> bool:
        return self.at is not None and near(self.at, point, self.radius)
