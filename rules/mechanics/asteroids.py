"""A2: the risk of flying through an asteroid, and where a ship that survives it ends."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.basics.geometry import Point, closest_on_leg, distance
from rules.pieces.battlefield import Asteroid, Battlefield
from rules.pieces.motion import Motion
from rules.pieces.ship import DECOY_THRUST, Ship


def dodge_number(ship: Ship, velocity: int) -> int:
    """The least that survives. A decoy's fuel buys it more than its rating in a turn, but it dodges no better."""
    return velocity - (min(ship.thrust, DECOY_THRUST) if ship.decoy else ship.rated_thrust)


def first_impact(field: Battlefield, start: Point, ends: Sequence[Motion]) -> Motion | None:
    """Where a ship would be wrecked, on the legs that run from `start` through each of `ends`."""
    for end in ends:
        if met := [closest_on_leg(start, end.at, one.at) for one in field.asteroids if one.is_crossed(start, end.at)]:
            return replace(end, at=min(met, key=partial(distance, start)))
        start = end.at
    return None


def crash_chance(field: Battlefield, ship: Ship, start: Point, ends: Sequence[Motion]) -> float:
    """Over such legs, were the ship not cloaked. It rolls once in a move."""
    if not field.asteroids:
        return 0
    survives, legs = 1.0, field.rules.legs_a_move
    for first in range(0, len(ends), legs):
        move = ends[first : first + legs]
        if impact := first_impact(field, start, move):
            survives *= min(6, max(0, 7 - dodge_number(ship, impact.velocity))) / 6
        start = move[-1].at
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
    """The ends of a turn's legs. Only a move's end is carried on, and that shifts the rest."""
    if not field.asteroids:
        return list(ends)
    if not field.rules.has_mid_turn:
        return [*ends[:-1], carried_clear(field, ends[-1])]
    cleared: list[Motion] = []
    across = up = 0.0
    for end in ends:
        cleared.append(carried_clear(field, replace(end, at=(end.at[0] + across, end.at[1] + up))))
        across, up = cleared[-1].at[0] - end.at[0], cleared[-1].at[1] - end.at[1]
    return cleared
