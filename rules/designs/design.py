"""A design, and how it is laid out for play (D2, D3)."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType

import msgspec

from rules.basics.geometry import divide_up
from rules.basics.rule_choice import RuleChoice
from rules.basics.rule_set import HIGH_RESOLUTION, STANDARD, RuleSet
from rules.designs.catalogue import BUILDS, CATALOGUE, EQUIPMENT, system_mass
from rules.designs.conversion import converted
from rules.designs.fighter_types import GROUP_SIZE
from rules.designs.system import CORE, CORE_SYSTEMS, System
from rules.designs.system_type import Build
from rules.designs.wear import Wear

USUAL_ROWS = 4
ROW_CHOICES = (3, 4, 5, 6)


class Design(msgspec.Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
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
    standard: bool = False
    """Laid out under the standard rules: in such a battle, or with damage from one."""
    hull_rows: int = USUAL_ROWS
    """As designed; `rows` is what is played with."""

    @property
    def wear(self) -> Wear:
        return self.carried or Wear(standard=self.standard)

    def with_wear(self, wear: Wear) -> "Design":
        """Laid out as that wear was counted. With none, it is the design as a library keeps it."""
        # None, unlike an empty `Wear`, is always left out of the JSON that fingerprints and commitments are made of.
        return msgspec.structs.replace(self, carried=wear or None, standard=bool(wear) and wear.standard)

    @property
    def as_new(self) -> "Design":
        return self.with_wear(Wear()) if self.carried or self.standard else self

    @property
    def rules(self) -> RuleSet:
        """Those that it is laid out under."""
        return STANDARD if self.standard else HIGH_RESOLUTION

    @property
    def layout(self) -> RuleChoice:
        """What those rules are called. Sensors make no difference to a layout."""
        return RuleChoice.STANDARD if self.standard else RuleChoice.HIGH_RES

    def under(self, rules: RuleSet) -> "Design":
        """Laid out under those rules, with its damage converted."""
        if rules is self.rules:
            return self
        new = msgspec.structs.replace(self, carried=None, standard=rules is STANDARD)
        return new.with_wear(converted(self, new)) if self.carried else new

    @cached_property
    def boxes(self) -> int:
        return self.rules.doubling * self.hull

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """The boxes in each."""
        number = self.rules.rows * self.hull_rows // USUAL_ROWS
        length, spare = divmod(self.boxes, number)
        return tuple(length + (row < spare) for row in range(number))

    @cached_property
    def row_ends(self) -> tuple[int, ...]:
        """The number of each row's last box. Empty rows have none."""
        return tuple(accumulate(length for length in self.rows if length))

    @cached_property
    def crew_boxes(self) -> tuple[int, ...]:
        """The box that each crew unit sits in, counted from 1."""
        if not self.crewed:
            return ()
        units = divide_up(self.mass, self.rules.mass_a_crew_unit)
        step = divide_up(self.boxes, units)
        return (*(min(unit * step, self.boxes) for unit in range(1, units)), self.boxes)

    def crew_within(self, damage: int) -> int:
        """The units that die with so many boxes."""
        return bisect_right(self.crew_boxes, damage)

    @property
    def core_systems(self) -> tuple[str, ...]:
        if not self.crewed:
            return ()
        return CORE_SYSTEMS if self.rules.alternate_core else CORE

    @cached_property
    def by_id(self) -> Mapping[str, System]:
        return MappingProxyType({system.id: system for system in self.systems})

    @cached_property
    def _by_kind(self) -> Mapping[str, tuple[System, ...]]:
        kinds: dict[str, list[System]] = {}
        for system in self.systems:
            kinds.setdefault(system.kind, []).append(system)
            if job := CATALOGUE[system.kind].serves_as:
                kinds.setdefault(job, []).append(system)
        return MappingProxyType({kind: tuple(systems) for kind, systems in kinds.items()})

    def fitted(self, kind: str) -> tuple[System, ...]:
        return self._by_kind.get(kind, ())

    def needing(self, option: str) -> list[System]:
        return [system for system in self.systems if CATALOGUE[system.kind].option == option]

    @cached_property
    def later(self) -> tuple[str, ...]:
        """L: the title of each thing that it has from the editions after FT2.5. Empty for most designs."""
        built = [title for feature in EQUIPMENT for title in feature.later(self)]
        types = [(CATALOGUE[system.kind], system.variant) for system in self.systems]
        fitted = [item.title_of(variant) for item, variant in types if item.shelf_of(variant) == "later"]
        return tuple(dict.fromkeys(built + fitted))

    def mass_of(self, system: System) -> int:
        return system_mass(system, self.mass)

    @cached_property
    def build(self) -> Build:
        return next(build for build in BUILDS if build.is_of(self))

    @property
    def finished(self) -> "Design":
        """With all that follows from its systems."""
        return self.build.finished(self)

    @property
    def has_drive(self) -> bool:
        return self.build.has_drive(self)

    @property
    def top_thrust(self) -> int:
        """Undamaged."""
        return self.build.top_thrust(self)

    @cached_property
    def parts(self) -> Mapping[str, System]:
        return MappingProxyType({part.id: part for part in self.build.parts(self)})

    @cached_property
    def part_rows(self) -> Mapping[str, int]:
        """The hull row that each part is lost with."""
        rows = {name: number * self.rules.rows // len(self.parts) for number, name in enumerate(self.parts, 1)}
        return MappingProxyType(rows)

    def parts_lost(self, damage: int) -> list[str]:
        rows = bisect_right(self.row_ends, damage)
        return [name for name, row in self.part_rows.items() if row <= rows]

    @cached_property
    def decoy_bays(self) -> Mapping[str, str]:
        """The bay that holds each bay decoy: empty bays fill first, then the groups give up a place each in turn."""
        empty = [bay.id for bay in self.fitted("bay") if not bay.variant and bay.kind == "bay"]
        manned = [bay.id for bay in self.fitted("bay") if bay.variant]
        decoys = [decoy.id for decoy in self.fitted("decoy") if decoy.variant == "bay"]
        return MappingProxyType(dict(zip(decoys, empty * GROUP_SIZE + manned * GROUP_SIZE, strict=False)))

    @cached_property
    def full_loads(self) -> Mapping[str, int]:
        """D4: the shots of each system that can run out."""
        loads = {}
        for system in self.systems:
            item = CATALOGUE[system.kind]
            if item.shots:
                loads[system.id] = item.shots(system) * (self.rules.doubling if item.doubled else 1)
        return MappingProxyType(loads)

    @cached_property
    def full_groups(self) -> Mapping[str, int]:
        """The fighters in each bay that has a group."""
        stowed = Counter(self.decoy_bays.values())
        return MappingProxyType({bay.id: GROUP_SIZE - stowed[bay.id] for bay in self.fitted("bay") if bay.variant})
