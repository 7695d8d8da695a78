"""A design, and how it is laid out for play (D2, D3)."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType

import msgspec

from rules.basics.geometry import divide_up
from rules.designs.catalogue import CATALOGUE
from rules.designs.fighter_types import GROUP_SIZE
from rules.designs.system import System
from rules.designs.wear import Wear

ROWS = 8
_SERVES_AS = {"cortex": "fc", "womb": "bay"}
"""B1, B7: `fitted` also finds these under the kind whose job they do."""


def threshold_number(row: int) -> int:
    """H1: the least on a d12 that fails once this row is lost."""
    return 13 - row


class Design(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    """It cannot be changed, so views and battles share it."""

    name: str
    mass: int
    hull: int
    """As designed; `boxes` is what is played with."""
    thrust: int
    armour: tuple[int, ...] = ()
    """Layers as designed, innermost first."""
    advanced: bool = False
    systems: tuple[System, ...] = ()
    crewed: bool = True
    """A design with no crew has no core systems either."""
    carried: Wear | None = None
    """Damage, which only a fleet's copy has. A battle takes it off, since an enemy can learn a design whole."""

    @property
    def wear(self) -> Wear:
        return self.carried or Wear()

    def with_wear(self, wear: Wear) -> "Design":
        # None, unlike an empty `Wear`, is always left out of the JSON that fingerprints and commitments are made of.
        return msgspec.structs.replace(self, carried=wear or None)

    @property
    def as_new(self) -> "Design":
        return self.with_wear(Wear()) if self.carried else self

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
        if not self.crewed:
            return ()
        units = divide_up(self.mass, 10)
        step = divide_up(self.boxes, units)
        return (*(min(unit * step, self.boxes) for unit in range(1, units)), self.boxes)

    @cached_property
    def by_id(self) -> Mapping[str, System]:
        return MappingProxyType({system.id: system for system in self.systems})

    @cached_property
    def _by_kind(self) -> Mapping[str, tuple[System, ...]]:
        kinds: dict[str, list[System]] = {}
        for system in self.systems:
            kinds.setdefault(system.kind, []).append(system)
            if system.kind in _SERVES_AS:
                kinds.setdefault(_SERVES_AS[system.kind], []).append(system)
        return MappingProxyType({kind: tuple(systems) for kind, systems in kinds.items()})

    def fitted(self, kind: str) -> tuple[System, ...]:
        return self._by_kind.get(kind, ())

    @cached_property
    def bioship(self) -> bool:
        return bool(self.fitted("generator"))

    @property
    def has_drive(self) -> bool:
        return bool(self.fitted("drivenode") if self.bioship else self.thrust)

    @cached_property
    def decoy_bays(self) -> Mapping[str, str]:
        """The bay that holds each bay decoy: empty bays fill first, then the groups give up a place each in turn."""
        empty = [bay.id for bay in self.fitted("bay") if not bay.variant and bay.kind == "bay"]
        manned = [bay.id for bay in self.fitted("bay") if bay.variant]
        decoys = [decoy.id for decoy in self.fitted("decoy") if decoy.variant == "bay"]
        return MappingProxyType(dict(zip(decoys, empty * 6 + manned * 6, strict=False)))

    @cached_property
    def full_loads(self) -> Mapping[str, int]:
        """D4: the shots of each system that can run out."""
        return MappingProxyType({one.id: shots(one) for one in self.systems if (shots := CATALOGUE[one.kind].shots)})

    @cached_property
    def full_groups(self) -> Mapping[str, int]:
        """The fighters in each bay that has a group."""
        stowed = Counter(self.decoy_bays.values())
        return MappingProxyType({bay.id: GROUP_SIZE - stowed[bay.id] for bay in self.fitted("bay") if bay.variant})
