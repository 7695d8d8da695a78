from collections.abc import Sequence
from enum import auto
from itertools import pairwise

from rules.basics.geometry import Point, closest_on_leg, distance, within
from rules.basics.reasons import Why
from rules.pieces.abilities import Act, Bar, Model

MINE_RADIUS = 3
MINE_DICE = 2
SWEEP_LETS_BY = 2
"""Below it the mine attacks the sweeper, and above it the mine is cleared."""


class Minesweeping(Why):
    SWEEPING = auto()


def passing_distance(route: Sequence[Point], mine: Point) -> float:
    return min(distance(closest_on_leg(start, end, mine), mine) for start, end in pairwise(route))


def trips(route: Sequence[Point], mine: Point) -> bool:
    return within(passing_distance(route, mine), MINE_RADIUS)


FEATURE = Model(bars=(Bar(Minesweeping.SWEEPING, (Act.ATTACK,), lambda ship: ship.now.minesweeping),))
