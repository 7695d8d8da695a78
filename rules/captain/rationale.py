"""The kinds of reason that the captain gives. Display imports them, so they are apart from whatever loads NumPy."""

from enum import auto

from rules.basics.reasons import Why


class Rationale(Why):
    DEPLOYING = auto()
    MENDING = auto()
    NO_SHIPS = auto()
    NOTHING_TO_SHOOT = auto()
    BEST_TARGET = auto()
    KEEPING_CLEAR = auto()
    GOOD_TRADE = auto()
    BAD_TRADE = auto()
    NO_SHOT_YET = auto()
    UNARMED = auto()
    LEAVING = auto()
    WAITING = auto()
    SNIPING = auto()
    HOLDING_A_CIRCLE = auto()
    SEARCHING = auto()
    CLOSING = auto()
    RULED_OUT = auto()
