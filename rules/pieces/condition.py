"""A ship's design and damage: all that an enemy learns by identifying it (S5)."""

from bisect import bisect_right
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from rules.designs.design import Design
from rules.designs.system import System
from rules.pieces.abilities import hooks, overruled

Status = Literal["active", "hulk", "departed", "destroyed", "due"]


class Condition(msgspec.Struct, kw_only=True, omit_defaults=True):
    design: Design
    status: Status = "active"
    damage: int = 0
    armour: list[int]
    """Boxes left in each layer, innermost first."""
    crew: list[int]
    """The boxes that hold a living unit."""
    down: list[str] = []
    """Failed systems, with `drive` once for each hit."""
    wrecked: list[str] = []
    """The part of `down` that cannot be mended."""
    rolled: bool = False
    shrouded: bool = False
    spent: int = 0
    """Hull that it has used up itself, crossed off from the last box backwards."""
    powered: tuple[str, ...] = ()
    """B3: the screen nodes that are paid for in this turn."""
    leeches: tuple[tuple[str, str], ...] = ()
    """B5: each one's job, and the side that fired it."""

    def copy(self) -> Self:
        return replace(self, armour=self.armour[:], crew=self.crew[:], down=self.down[:], wrecked=self.wrecked[:])

    @property
    def hull(self) -> int:
        return self.design.boxes - self.damage - self.spent

    @property
    def rows_lost(self) -> int:
        return bisect_right(self.design.row_ends, self.damage)

    @property
    def thrust(self) -> int:
        thrust = self.design.thrust
        return overruled(hooks().thrust, self, (thrust, thrust // 2, 0)[self.down.count("drive")])

    @property
    def crew_is_dead(self) -> bool:
        return self.design.crewed and not self.crew

    @property
    def in_control(self) -> bool:
        return self.status == "active" and not self.crew_is_dead and "bridge" not in self.down

    def working(self, kind: str) -> list[System]:
        fitted = self.design.fitted(kind)
        if not fitted or self.status != "active":
            return []
        return [system for system in fitted if system.id not in self.down]

    @property
    def screen(self) -> int:
        return min(2, overruled(hooks().screen, self, len(self.working("screen"))))

    @property
    def stealth(self) -> int:
        """S7."""
        fitted = self.design.fitted("stealth")
        if not fitted:
            return 0
        level = max((system.size for system in fitted if system.id not in self.down), default=0)
        return max(0, level - bisect_right(self.design.rules.stealth_rows, self.rows_lost))

    @property
    def mendable(self) -> list[str]:
        return [name for name in dict.fromkeys(self.down) if self.down.count(name) > self.wrecked.count(name)]
