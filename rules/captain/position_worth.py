"""What a position is worth beyond the fire that a search counts, in points of damage, for many poses at once.

The weights were fitted by playing games in pairs, with each weight high in one and low in the other.
"""

import numpy as np

from rules.captain.actors import Actor
from rules.captain.poses import VX, VY, Floats, X, Y, length_of, on_bow, range_between, speed_of

_POINT_BLANK, _OUT_OF_HARM = 10, 50
_OWN_BOW, _THEIR_BOW = 3, 1.5
_WHEN_MATCHED = 0.65
_EDGE_OF_RANGE = 0.6
"""How far inside it a sniper sits."""
_CRUISE = 3


def gap_to(poses: Floats, quarry: Floats, thrust: int) -> Floats:
    """Partly what it is now, and partly what it would be once the ship had matched the quarry's velocity."""
    across, along = quarry[X] - poses[X], quarry[Y] - poses[Y]
    run, rise = quarry[VX] - poses[VX], quarry[VY] - poses[VY]
    turns = length_of(run, rise) / (2.4 * max(1, thrust))
    matched = length_of(across + run * turns, along + rise * turns)
    return (1 - _WHEN_MATCHED) * length_of(across, along) + _WHEN_MATCHED * matched


def for_fighting(actor: Actor, ends: Floats, quarry: Floats, pull: float) -> Floats:
    """Close, with its bow on the quarry, and off the quarry's."""
    too_far: Floats = np.maximum(gap_to(ends, quarry, actor.ship.thrust) - _POINT_BLANK, 0)
    return _OWN_BOW * on_bow(ends, quarry) - _THEIR_BOW * on_bow(quarry, ends) - pull * too_far


def for_waiting(ends: Floats, quarry: Floats) -> Floats:
    """Bow on, and slow enough to stop and pivot."""
    return 30 * on_bow(ends, quarry) - np.abs(speed_of(ends) - _CRUISE)


def for_keeping_clear(actor: Actor, ends: Floats, quarry: Floats) -> Floats:
    clear: Floats = np.minimum(gap_to(ends, quarry, actor.ship.thrust), _OUT_OF_HARM)
    return 0.1 * clear


def for_sniping(actor: Actor, ends: Floats, quarry: Floats) -> Floats:
    """At rest, just in range and beam on, so that one move takes it out again."""
    beyond = range_between(ends, quarry) - actor.reach + _EDGE_OF_RANGE
    short, deep = np.maximum(beyond, 0), np.clip(-beyond, 0, 4)
    askew = np.abs(on_bow(ends, quarry) - np.minimum(0.15 + short / 6, 1))
    hurried = np.maximum(speed_of(ends) - short / 1.5, 0)
    return -0.15 * short - 0.8 * deep - 1.5 * askew - 0.15 * hurried


def haste(ends: Floats, quarry: Floats, its_reach: int) -> Floats:
    """The cost of coming on so fast that it could not choose its range. It may meet speed with speed."""
    gap = range_between(ends, quarry)
    allowed = _CRUISE + gap / 10 + np.maximum(gap - its_reach, 0) / 5
    allowed += (0.4 + 0.5 * on_bow(quarry, ends)) * speed_of(quarry)
    return 0.4 * np.maximum(speed_of(ends) - allowed, 0)
