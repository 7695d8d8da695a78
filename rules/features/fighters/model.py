"""F2: what flight operations cost a carrier."""

from enum import auto

from rules.basics.reasons import Why
from rules.pieces.abilities import Act, Bar, Model


class FighterRationale(Why):
    INTERCEPTING = auto()
    STRIKING = auto()


class Carrier(Why):
    DECK_IN_USE = auto()


FEATURE = Model(bars=(Bar(Carrier.DECK_IN_USE, (Act.CHANGE_COURSE,), lambda ship: ship.now.flight_deck_used),))
