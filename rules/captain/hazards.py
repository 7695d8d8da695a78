"""What the table itself can do to a ship: its edge, asteroids, dust and the like, for many poses at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.captain.actors import Actor
from rules.captain.hooks import features
from rules.captain.legs import box_weight, first_stop
from rules.captain.poses import ON_THE_RIM, VX, VY, Floats, X, Y, circles_about, clipped, length_of, speed_of
from rules.mechanics.asteroids import dodge_number
from rules.mechanics.shots import average_beam_die
from rules.pieces.battlefield import SAFE_IN_DUST
from rules.views.view import View

_OFF_TABLE = 200
_CANNOT_STOP = 0.9
"""For each mu beyond the edge at which braking would end."""


class Danger(NamedTuple):
    """Circles, each of which does that damage once to a visible ship that passes inside it."""

    circles: Sequence[tuple[float, float, float]]
    damage: float


def outside(view: View, x: Floats, y: Floats) -> Floats:
    """How far off the table; less than 0 on it."""
    if not view.field.table:
        return np.full_like(x, -1)
    width, height = view.field.table
    return np.maximum(np.abs(x - width / 2) - width / 2, np.abs(y - height / 2) - height / 2)


def _crosses(starts: Floats, ends: Floats, circles: Sequence[tuple[float, float, float]]) -> NDArray[np.bool_]:
    """For each circle nearby, whether each leg passes inside it."""
    run, rise = ends[X] - starts[X], ends[Y] - starts[Y]
    x, y, radius = circles_about(circles, starts, ends).reshape(3, -1, *[1] * run.ndim)
    x, y = x - starts[X], y - starts[Y]
    along = clipped((x * run + y * rise) / np.maximum(run * run + rise * rise, 0.01), 0, 1)
    return length_of(x - along * run, y - along * rise) < radius


def blocked(view: View, starts: Floats, ends: Floats) -> Floats:
    rocks = [(*one.at, one.radius - ON_THE_RIM) for one in view.field.asteroids]
    return np.asarray(_crosses(starts, ends, rocks).any(axis=0), np.float32)


def _once_a_turn(met: NDArray[np.bool_]) -> Floats:
    """How many of those things each leg is the first to meet."""
    met[:, 1:] &= ~met[:, :1]
    return met.sum(axis=0, dtype=np.float32)


def cost_of_a_wreck(actor: Actor) -> int:
    return 2 * actor.toughness + 10


def damage(view: View, actor: Actor, start: Floats, ends: Floats, turn: int) -> Floats:
    """Expected in each leg of the turn so many from now, from where they all start and where each ends."""
    field, ship = view.field, actor.ship
    total = _OFF_TABLE * (outside(view, ends[X], ends[Y]) > 0).astype(np.float32)
    total[: first_stop(view)] = 0
    dangers = [danger for feature in features() for danger in feature.dangers(view, ship)]
    if not (field.asteroids or field.clouds or dangers):
        return total
    starts = np.concatenate([np.broadcast_to(start[:, None], ends[:, :1].shape), ends[:, :-1]], axis=1)
    speed = speed_of(ends)
    cloaked, weight = ship.cloak.turns > turn, box_weight(view)
    if field.asteroids and not cloaked:
        faces_that_crash = clipped(np.rint(speed) + dodge_number(ship, 0) - 1, 0, 6)
        rolls = blocked(view, starts, ends)
        if not field.rules.has_mid_turn:
            rolls = _once_a_turn(rolls[None] > 0)
        total += rolls * (faces_that_crash / 6) * (weight * cost_of_a_wreck(actor))
    if field.clouds and (turn or not ship.now.scraped):
        dusty = _crosses(starts, ends, [(*one.at, one.radius) for one in field.clouds]).any(axis=0, keepdims=True)
        total += weight * average_beam_die(0) * _once_a_turn(dusty & (speed > SAFE_IN_DUST + 0.5))
    for danger in () if cloaked else dangers:
        total += weight * danger.damage * _once_a_turn(_crosses(starts, ends, danger.circles))
    return total


def overshoot(view: View, actor: Actor, ends: Floats) -> Floats:
    """For heading at the edge too fast, with something in hand in case the drive is hit."""
    turns = speed_of(ends) / max(1.0, 1.5 * actor.ship.thrust)
    return _CANNOT_STOP * np.maximum(outside(view, ends[X] + ends[VX] * turns, ends[Y] + ends[VY] * turns), 0)
