"""X1: a front takes no target."""

import re
from enum import auto

from rules.basics.errors import MalformedOrder
from rules.basics.reasons import Why
from rules.orders.faults import expect
from rules.orders.phrases import Term, terms
from rules.orders.vocabulary import AT, any_of
from rules.pieces.ship import Ship


class BadFront(Why):
    HAS_A_TARGET = auto()
    OTHER_WEAPONS = auto()
    SECOND = auto()


def read_front_weapon(ship: Ship, text: str) -> Term:
    """What follows `fire`, where that starts with a weapon that makes a front."""
    weapons, *target = re.split(rf" {any_of(AT)}(?: |$)", re.sub(" (?:dead |straight )?ahead$", "", text), maxsplit=1)
    if target:
        raise MalformedOrder(BadFront.HAS_A_TARGET(), f"{ship.id} fire {weapons}")
    named, *others = terms(ship.design, weapons)
    expect(not others, BadFront.OTHER_WEAPONS)
    return named
