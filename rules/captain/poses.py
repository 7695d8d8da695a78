"""The fast model of movement: many poses at once, stepped by tables that the real rules fill in.

A pose is a column of an array. Only the four operations and square roots are used, and sums run in a fixed order, so
every machine gets the same numbers.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.basics.geometry import advance
from rules.basics.rule_set import LEGS
from rules.designs.design import Design
from rules.mechanics.movement import movement_on
from rules.pieces.abilities import Act
from rules.pieces.battlefield import Battlefield
from rules.pieces.motion import Manoeuvre, Motion
from rules.pieces.setup import new_ship
from rules.pieces.ship import Ship

Floats = NDArray[Any]
"""Of 32 bits, which NumPy's own types lose track of."""
Indexes = NDArray[np.intp]

X, Y, HEADING, SPEED, VX, VY, BURNS = range(7)
"""The rows. `HEADING` is 0 for 12 o'clock, and `SPEED` is 0 under vector movement, where only `VX` and `VY` count."""
PLACE, DRIFT = slice(X, Y + 1), slice(VX, VY + 1)
AHEAD: Floats = np.array([advance((0, 0), heading, 1) for heading in range(12)], np.float32).T
_SPEEDS_AT_ONCE = 24
_FASTEST = 240
ON_THE_RIM = 0.01
"""More than 32 bits lose, so that a ship which was carried to an asteroid's edge is outside it."""


def _pose(motion: Motion, burns: bool, vector: bool) -> tuple[float, ...]:
    return (*motion.at, motion.heading % 12, 0 if vector else motion.velocity, *motion.vector, burns)


def poses_of(paths: Sequence[tuple[Sequence[Motion], bool]], vector: bool) -> Floats:
    """By row, leg and path, from the ends of each path's legs and whether it burns."""
    rows = [[_pose(end, burns, vector) for end in ends] for ends, burns in paths]
    return np.ascontiguousarray(np.array(rows, np.float32).T)


@lru_cache(maxsize=64)
def _steps(vector: bool, thrust: int, advanced: bool, cef: int | None, speeds: int, steady: bool) -> Floats:
    """Where each bold plot leads from the origin, by row, leg, speed and heading together, and plot."""
    field = Battlefield(options=("vector",) if vector else ())
    movement, ship = movement_on(field), new_ship("", "", Design("", 1, 1, thrust, advanced=advanced), field)
    ship.stores.decoy_cef = cef
    starts = [Motion(velocity=speed) for speed in range(speeds)]
    choices = [[Manoeuvre()] if steady else movement.bold_plots(ship, start) for start in starts]
    widest = max(map(len, choices))
    paths = [
        (movement.whole_move(start, plot), plot.burns)
        for start, plots in zip(starts, choices, strict=True)
        for plot in (plots * widest)[:widest]
    ]
    north = poses_of(paths, vector).reshape(7, 2, speeds, 1, widest)
    steps = np.repeat(north, 12, axis=3)
    sine, cosine = AHEAD[:, :, None]
    for across, along in ((X, Y), (VX, VY)):
        steps[across] = north[across] * cosine + north[along] * sine
        steps[along] = north[along] * cosine - north[across] * sine
    steps[HEADING] = (north[HEADING] + np.arange(12, dtype=np.float32)[:, None]) % 12
    return steps.reshape(7, 2, speeds * 12, widest)


def fly_on(field: Battlefield, ship: Ship, starts: Floats, steady: bool = False) -> Floats:
    """A turn of each bold plot from each of those poses, by row, leg, start and plot."""
    vector = field.is_vector
    speed = np.minimum(starts[SPEED], _FASTEST).astype(np.intp)
    speeds = 1 if vector else (int(speed.max()) // _SPEEDS_AT_ONCE + 1) * _SPEEDS_AT_ONCE
    steady = steady or not ship.may(Act.OBEY)
    steps = _steps(vector, ship.thrust, ship.design.advanced, ship.stores.decoy_cef, speeds, steady)
    ends: Floats = steps.take(speed * 12 + starts[HEADING].astype(np.intp), axis=2)
    ends[PLACE] += starts[PLACE, None, :, None]
    if vector:
        drift = starts[DRIFT, None, :, None]
        ends[PLACE] += drift * np.array([0.5, 1], np.float32)[:, None, None]
        ends[DRIFT] += drift
    if field.asteroids:
        _carry_clear(field, ends.reshape(7, 2, -1))
    return ends


def circles_about(circles: Sequence[tuple[float, float, float]], *poses: Floats) -> Floats:
    """The rows x, y and radius, for those that touch the box round these poses. Most are nowhere near."""
    places = np.concatenate([one[PLACE].reshape(2, -1) for one in poses], axis=1)
    (west, south), (east, north) = places.min(axis=1).tolist(), places.max(axis=1).tolist()
    found = [(x, y, r) for x, y, r in circles if west - r < x < east + r and south - r < y < north + r]
    return np.array(found, np.float32).reshape(-1, 3).T


def _carry_clear(field: Battlefield, ends: Floats) -> None:
    """A2, in place: a move that ends in an asteroid goes on to its far edge, and that shifts the next."""
    rocks = [(*one.at, one.radius) for one in field.asteroids]
    for half in range(field.rules.legs_a_move - 1, LEGS):
        stuck = np.arange(ends.shape[2])
        # Asteroids may overlap.
        for _ in rocks:
            poses = ends[:, half].take(stuck, axis=1)
            x, y, radius = circles_about(rocks, poses)[:, :, None]
            across, along = x - poses[X], y - poses[Y]
            depth = radius * radius - across * across - along * along
            inside = np.flatnonzero((depth > ON_THE_RIM).any(axis=0))
            if not len(inside):
                break
            stuck, depth, poses = stuck[inside], depth[:, inside], poses[:, inside]
            way = poses[DRIFT] / np.maximum(speed_of(poses), ON_THE_RIM)
            abreast = across[:, inside] * way[X] + along[:, inside] * way[Y]
            far_edge = abreast + np.sqrt(np.maximum(depth, 0) + abreast * abreast)
            ends[PLACE, half:, stuck] += (way * (far_edge * (depth > ON_THE_RIM)).max(axis=0))[:, None]


def clipped(values: Floats, least: int, most: int) -> Floats:
    """Several times as quick as NumPy's own `clip`, on arrays of this size."""
    return np.minimum(np.maximum(values, least), most)


def length_of(across: Floats, along: Floats) -> Floats:
    return np.sqrt(across * across + along * along)


def speed_of(poses: Floats) -> Floats:
    return length_of(poses[VX], poses[VY])


def range_between(poses: Floats, others: Floats) -> Floats:
    return length_of(others[X] - poses[X], others[Y] - poses[Y])


def on_bow(poses: Floats, targets: Floats) -> Floats:
    """1 with the target dead ahead, and -1 with it dead astern."""
    bow = AHEAD.take(poses[HEADING].astype(np.intp), axis=1)
    across, along = targets[X] - poses[X], targets[Y] - poses[Y]
    return (bow[0] * across + bow[1] * along) / np.maximum(length_of(across, along), 1)
