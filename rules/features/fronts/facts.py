from rules.basics.dice import Chain
from rules.pieces.feature_pieces import Front
from rules.views.fact import Public
from rules.views.map_marks import Facts


class FrontSwept(Public, frozen=True):
    front: Front
    caught: tuple[str, ...]
    flies_on: bool

    is_drawn = True


class GroupSwept(Public, frozen=True):
    group: str
    kind: str
    dice: tuple[Chain, ...]


FrontFact = FrontSwept | GroupSwept
FEATURE = Facts(FrontFact, has_a_shot_in_flight=lambda view: bool(view.fronts))
