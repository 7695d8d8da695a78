from rules.basics.dice import Chain
from rules.basics.geometry import Point
from rules.views.fact import ForOwner, ForSide, ForViewer, Public
from rules.views.map_marks import Facts


class Vanished(Public, frozen=True):
    ship: str


class Swept(ForSide, frozen=True):
    dice: tuple[Chain, ...]


class Located(ForViewer, frozen=True):
    ship: str
    at: Point


class FoundOut(ForOwner, frozen=True):
    by: str


CloakFact = Vanished | Swept | Located | FoundOut
FEATURE = Facts(CloakFact)
