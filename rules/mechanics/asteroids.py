"""A2: the risk of flying through an asteroid, and where a ship that survives it ends."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from rules.basics.geometry import Point, distance
from rules.pieces.battlefield import Asteroid, Battlefield
from rules.pieces.motion import Motion
from rules.pieces.ship import DECOY_THRUST, Ship


def dodge_number(ship: Ship, velocity: int) -> int:
    """The least that survives. A decoy's fuel buys it more than its rating in a turn, but it dodges no better."""
    return velocity - (min(ship.thrust, DECOY_THRUST) if ship.decoy else ship.rated_thrust)


def crash_chance(field: Battlefield, ship: Ship, start: Point, ends: Sequence[Motion]) -> float:
    """Over the half-moves that run from `start` through each of `ends`, were the ship not cloaked."""
    survives = 1.0
    for end in ends:
        if field.blocked(start, end.at):
            survives *= min(6, max(0, 7 - dodge_number(ship, end.velocity))) / 6
        start = end.at
    return 1 - survives


def _to_far_edge(asteroid: Asteroid, motion: Motion) -> float:
    (x, y), (ahead_x, ahead_y) = motion.at, motion.ahead(1)
    along = (asteroid.at[0] - x) * (ahead_x - x) + (asteroid.at[1] - y) * (ahead_y - y)
    return along + math.sqrt(asteroid.radius**2 - distance(motion.at, asteroid.at) ** 2 + along**2)


def carried_clear(field: Battlefield, motion: Motion) -> Motion:
    """On along its course until it is inside none; asteroids may overlap."""
    while around := next((one for one in field.asteroids if one.is_crossed(motion.at, motion.at)), None):
        motion = replace(motion, at=motion.ahead(_to_far_edge(around, motion)))
    return motion


def each_carried_clear(field: Battlefield, ends: Sequence[Motion]) -> list[Motion]:
    """The ends of half-moves that follow one another: being carried on in one shifts the rest."""
    if not field.asteroids:
        return list(ends)
    cleared: list[Motion] = []
    across = up = 0.0
    for end in ends:
        cleared.append(carried_clear(field, replace(end, at=(end.at[0] + across, end.at[1] + up))))
        across, up = cleared[-1].at[0] - end.at[0], cleared[-1].at[1] - end.at[1]
    return cleared
