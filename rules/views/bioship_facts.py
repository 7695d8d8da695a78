"""What can happen to a bioship, and to whatever its leeches cling to."""

import msgspec

from rules.pieces.pools import Pools


class _Fact(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    ship: str


class PowerShared(_Fact, frozen=True):
    pools: Pools


class DronesGrown(_Fact, frozen=True):
    group: str


class DronesAbsorbed(_Fact, frozen=True):
    group: str
    biomass: int


class GeneratorLost(_Fact, frozen=True):
    generator: str
    power_left: int


class LeechClung(_Fact, frozen=True):
    leech: str


class LeechFed(_Fact, frozen=True):
    damage: int


BioshipFact = PowerShared | DronesGrown | DronesAbsorbed | GeneratorLost | LeechClung | LeechFed
