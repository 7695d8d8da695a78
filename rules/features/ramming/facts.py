from rules.views.fact import ForIdentifiers, ForOwner, Public
from rules.views.map_marks import Facts

COLLISION = "collision"
"""The weapon of its `Attack`."""


class RamNotTried(ForOwner, frozen=True):
    target: str
    nerve: int | None = None
    """None if it had no chance to roll."""


class RamRolled(ForOwner, frozen=True):
    """One ship's die in the contest, which would give its thrust away."""

    die: int
    thrust: int


class Rammed(Public, frozen=True):
    ship: str
    target: str
    hit: bool


class Impact(ForIdentifiers, frozen=True):
    """How the damage that the ship dealt in a collision was made up, which gives its hull away."""

    die: int
    boxes: int


RamFact = RamNotTried | RamRolled | Rammed | Impact
FEATURE = Facts(RamFact)
