from rules.views.fact import Public
from rules.views.map_marks import Facts


class Reflected(Public, frozen=True):
    ship: str
    firer: str
    scored: int
    die: int


FEATURE = Facts(Reflected)
