"""A shrouded ship has the best screen, and does nothing else."""

from enum import auto

from rules.basics.reasons import Why
from rules.pieces.abilities import FIGHTING, Act, Bar, Model


class Shrouding(Why):
    SHROUDED = auto()


_BARRED = (*FIGHTING, Act.RELEASE_DECOY, Act.TAKE_STANCE)

FEATURE = Model(
    bars=(Bar(Shrouding.SHROUDED, _BARRED, lambda ship: ship.shrouded),),
    screen=(lambda ship, usual: 2 if ship.shrouded else usual,),
)
