"""What a position is worth beyond the fire that a search counts, in points of damage, for many poses at once.

The weights were fitted by playing games in pairs, with each weight high in one and low in the other.
"""

import numpy as np

from rules.captain.actors import Actor
from rules.captain.poses import VX, VY, Floats, X, Y, clipped, length_of, on_bow, range_between, speed_of

_POINT_BLANK, _OUT_OF_HARM = 10, 50
_OWN_BOW, _THEIR_BOW = 3, 1.5
_WHEN_MATCHED = 0.65
_EDGE_OF_RANGE = 0.6
"""How far inside it a sniper sits."""
_CRUISE = 3


def gap_to(poses: Floats, quarry: Floats, thrust: int) -> Floats:
    """Partly what it is now, and partly what it would be once the ship had matched the quarry's velocity."""
    across, along = quarry[X] - poses[X], quarry[Y] - poses[Y]
    drift_across, drift_along = quarry[VX] - poses[VX], quarry[VY] - poses[VY]
    turns_to_match = length_of(drift_across, drift_along) / (2.4 * max(1, thrust))
    matched = length_of(across + drift_across * turns_to_match, along + drift_along * turns_to_match)
    return (1 - _WHEN_MATCHED) * length_of(across, along) + _WHEN_MATCHED * matched


def for_fighting(actor: Actor, ends: Floats, quarry: Floats, pull: float) -> Floats:
    """Close, with its bow on the quarry, and off the quarry's."""
    too_far = np.maximum(gap_to(ends, quarry, actor.ship.thrust) - _POINT_BLANK, 0)
    return _OWN_BOW * on_bow(ends, quarry) - _THEIR_BOW * on_bow(quarry, ends) - pull * too_far


def for_waiting(ends: Floats, quarry: Floats) -> Floats:
    """Bow on, and slow enough to stop and pivot."""
    return 30 * on_bow(ends, quarry) - np.abs(speed_of(ends) - _CRUISE)


def for_keeping_clear(actor: Actor, ends: Floats, quarry: Floats) -> Floats:
    return 0.1 * np.minimum(gap_to(ends, quarry, actor.ship.thrust), _OUT_OF_HARM)


def for_sniping(actor: Actor, ends: Floats, quarry: Floats) -> Floats:
    """At rest, just in range and beam on, so that one move takes it out again."""
    beyond = range_between(ends, quarry) - actor.reach + _EDGE_OF_RANGE
    too_far = np.maximum(beyond, 0)
    too_near = clipped(-beyond, 0, 4)
    bow_wanted = np.minimum(0.15 + too_far / 6, 1)
    askew = np.abs(on_bow(ends, quarry) - bow_wanted)
    too_fast = np.maximum(speed_of(ends) - too_far / 1.5, 0)
    return -0.15 * too_far - 0.8 * too_near - 1.5 * askew - 0.15 * too_fast


def haste(ends: Floats, quarry: Floats, its_reach: int) -> Floats:
    """The cost of coming on so fast that it could not choose its range. It may meet speed with speed."""
    gap = range_between(ends, quarry)
    out_of_reach = np.maximum(gap - its_reach, 0)
    for_the_room = _CRUISE + gap / 10 + out_of_reach / 5
    for_its_speed = (0.4 + 0.5 * on_bow(quarry, ends)) * speed_of(quarry)
    return 0.4 * np.maximum(speed_of(ends) - (for_the_room + for_its_speed), 0)
