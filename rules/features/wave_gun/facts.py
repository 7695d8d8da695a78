from rules.views.fact import ForIdentifiers, ForOwner
from rules.views.map_marks import Facts


class Charged(ForOwner, frozen=True):
    system: str
    die: int
    charge: int


class Backfired(ForIdentifiers, frozen=True):
    """A wave gun that has failed is emptied into its ship."""

    system: str
    damage: int


WaveFact = Charged | Backfired
FEATURE = Facts(WaveFact)
