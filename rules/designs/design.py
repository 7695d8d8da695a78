"""A design, and how it is laid out for play (D2, D3)."""

from functools import cached_property
from itertools import accumulate

import msgspec

from rules.basics.geometry import divide_up
from rules.designs.system import System

ROWS = 8


def threshold_number(row: int) -> int:
    """H1: the least on a d12 that fails once this row is lost."""
    return 13 - row


class Design(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    mass: int
    hull: int
    """As designed; `boxes` is what is played with."""
    thrust: int
    armour: tuple[int, ...] = ()
    """Layers as designed, innermost first."""
    advanced: bool = False
    systems: tuple[System, ...] = ()

    @property
    def boxes(self) -> int:
        return 2 * self.hull

    @cached_property
    def rows(self) -> tuple[int, ...]:
        length, spare = divmod(self.boxes, ROWS)
        return tuple(length + (row < spare) for row in range(ROWS))

    @cached_property
    def row_ends(self) -> tuple[int, ...]:
        """The number of each row's last box. Empty rows have none."""
        return tuple(accumulate(length for length in self.rows if length))

    @cached_property
    def crew_boxes(self) -> tuple[int, ...]:
        """The box that each crew unit sits in, counted from 1."""
        units = divide_up(self.mass, 10)
        step = divide_up(self.boxes, units)
        return (*(min(unit * step, self.boxes) for unit in range(1, units)), self.boxes)

    @cached_property
    def by_id(self) -> dict[str, System]:
        return {system.id: system for system in self.systems}

    @cached_property
    def _by_kind(self) -> dict[str, list[System]]:
        kinds: dict[str, list[System]] = {}
        for system in self.systems:
            kinds.setdefault(system.kind, []).append(system)
        return kinds

    def fitted(self, kind: str) -> list[System]:
        return self._by_kind.get(kind, [])

    @cached_property
    def decoy_bays(self) -> dict[str, str]:
        """The bay that holds each bay decoy: empty bays fill first, then the groups give up a place each in turn."""
        empty = [bay.id for bay in self.fitted("bay") if not bay.variant]
        manned = [bay.id for bay in self.fitted("bay") if bay.variant]
        decoys = [decoy.id for decoy in self.fitted("decoy") if decoy.variant == "bay"]
        return dict(zip(decoys, empty * 6 + manned * 6, strict=False))
