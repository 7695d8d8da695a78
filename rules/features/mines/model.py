from enum import auto

from rules.basics.geometry import Point, closest_on_leg, distance, within
from rules.basics.reasons import Why
from rules.pieces.abilities import Act, Bar, Model

MINE_RADIUS = 3
MINE_DICE = 2
SWEEP_LETS_BY = 2
"""Below it the mine attacks the sweeper, and above it the mine is cleared."""


class Minesweeping(Why):
    SWEEPING = auto()


def passing_distance(start: Point, end: Point, mine: Point) -> float:
    return distance(closest_on_leg(start, end, mine), mine)


def trips(start: Point, end: Point, mine: Point) -> bool:
    return within(passing_distance(start, end, mine), MINE_RADIUS)


FEATURE = Model(bars=(Bar(Minesweeping.SWEEPING, (Act.ATTACK,), lambda ship: ship.now.minesweeping),))
