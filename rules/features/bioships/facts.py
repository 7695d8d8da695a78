from rules.pieces.feature_pieces import Pools
from rules.views.fact import ForIdentifiers, ForOwner
from rules.views.map_marks import Facts


class PowerShared(ForOwner, frozen=True):
    pools: Pools


class DronesGrown(ForOwner, frozen=True):
    group: str


class DronesAbsorbed(ForOwner, frozen=True):
    group: str
    biomass: int


class GeneratorLost(ForIdentifiers, frozen=True):
    generator: str
    power_left: int


class LeechClung(ForIdentifiers, frozen=True):
    leech: str


class LeechFed(ForIdentifiers, frozen=True):
    damage: int


BioshipFact = PowerShared | DronesGrown | DronesAbsorbed | GeneratorLost | LeechClung | LeechFed
FEATURE = Facts(BioshipFact)
