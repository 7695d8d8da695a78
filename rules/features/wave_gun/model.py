"""A wave gun fires once it is charged, and its ship does nothing else in that fire phase."""

from enum import auto

from rules.basics.reasons import Why
from rules.pieces.abilities import FIGHTING, Bar, Model
from rules.pieces.ship import Ship

FULL_CHARGE = 6


class Waving(Why):
    FIRING = auto()


def charged_guns(ship: Ship) -> list[str]:
    return [gun.id for gun in ship.working("wave") if ship.stores.charge.get(gun.id, 0) >= FULL_CHARGE]


FEATURE = Model(bars=(Bar(Waving.FIRING, FIGHTING, lambda ship: ship.now.waving, "wave"),))
