"""X1: a front takes no target."""

from enum import auto

from rules.basics.reasons import Why
from rules.orders.faults import expect
from rules.orders.phrases import Term, terms
from rules.orders.vocabulary import AT
from rules.pieces.ship import Ship


class BadFront(Why):
    HAS_A_TARGET = auto()
    OTHER_WEAPONS = auto()
    SECOND = auto()


def read_front_weapon(ship: Ship, text: str) -> Term:
    """What follows `fire`, where that starts with a weapon that makes a front."""
    expect(set(AT).isdisjoint(text.split()), BadFront.HAS_A_TARGET)
    named, *others = terms(ship.design, text)
    expect(not others, BadFront.OTHER_WEAPONS)
    return named
