"""A ship that arms its nova cannon does nothing else in that turn."""

from enum import auto

from rules.basics.reasons import Why
from rules.pieces.abilities import FIGHTING, MANOEUVRING, Act, Bar, Model


class Arming(Why):
    ARMED = auto()


_BARRED = (*FIGHTING, *MANOEUVRING, Act.RELEASE_DECOY, Act.RAISE_SCREENS, Act.TAKE_STANCE)

FEATURE = Model(bars=(Bar(Arming.ARMED, _BARRED, lambda ship: ship.stance == "nova", "nova"),))
