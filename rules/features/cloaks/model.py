from enum import auto

from rules.basics.reasons import Why
from rules.pieces.abilities import FIGHTING, Act, Bar, Model


class Cloaking(Why):
    CLOAKED = auto()


_BARRED = (*FIGHTING, Act.SWEEP, Act.CHANGE_COURSE, Act.TAKE_STANCE)

FEATURE = Model(bars=(Bar(Cloaking.CLOAKED, _BARRED, lambda ship: ship.cloaked),))
