"""X1: a front takes no target."""

from enum import auto

from rules.basics.errors import MalformedOrder
from rules.basics.reasons import Why
from rules.orders.phrases import Term, terms
from rules.orders.vocabulary import AT
from rules.pieces.ship import Ship


class BadFront(Why):
    HAS_A_TARGET = auto()
    OTHER_WEAPONS = auto()
    SECOND = auto()


def read_front_weapon(ship: Ship, text: str) -> Term:
    """What follows `fire`, where that starts with a weapon that makes a front."""
    if set(text.split()) & set(AT):
        raise MalformedOrder(BadFront.HAS_A_TARGET())
    named, *others = terms(ship.design, text)
    if others:
        raise MalformedOrder(BadFront.OTHER_WEAPONS())
    return named
