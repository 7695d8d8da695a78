"""What fronts, wave guns and reflex fields do, besides the `Attack` on each ship that they hurt."""

import msgspec

from rules.basics.dice import Chain
from rules.pieces.front import Front, FrontKind


class _Fact(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class FrontSwept(_Fact, frozen=True):
    front: Front
    caught: tuple[str, ...]
    flies_on: bool


class GroupSwept(_Fact, frozen=True):
    group: str
    kind: FrontKind
    dice: tuple[Chain, ...]


class Charged(_Fact, frozen=True):
    ship: str
    system: str
    die: int
    charge: int


class Backfired(_Fact, frozen=True):
    """A wave gun that has failed is emptied into its ship."""

    ship: str
    system: str
    damage: int


class Reflected(_Fact, frozen=True):
    ship: str
    firer: str
    scored: int
    die: int


HeavyFact = FrontSwept | GroupSwept | Charged | Backfired | Reflected
