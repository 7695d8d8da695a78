"""Closing on an enemy to fight it: guns bearing, in company, and slowly enough to stay facing it."""

import math
from collections.abc import Sequence

from rules.basics.geometry import Point, bearing, distance, near, shifted, towards
from rules.doctrine.plot_costs import Foe, Legs, PlotCosts, Situation, offset, stopping_speed
from rules.pieces.motion import Motion
from rules.views.view import View

# The weights were chosen by playing skirmishes against the captain. Coming on slowly matters most.
_FIRE = 3.0
_EXPOSURE = 5.0
_SHARED_EXPOSURE = 0.3
_TOO_NEAR, _POINT_BLANK = 5, 10
"""Any nearer, and a short move takes the enemy out of its arcs."""
_GUN_RANGE = 24
_EACH_MU_OFF = 0.45
_WHEN_MATCHED = 0.5
_OWN_BOW = 4.0
_THEIR_BOW = 0.7
_HASTE = 2.0
_CRUISE = 5
_SPEED_FOR_ROOM = 0.02
_SPEED_OUT_OF_REACH = 0.35
_TURNS_TO_ARRIVE = 1.5
_WAITING = 2
_APPROACH, _LEAST_WAY = 6, 1
"""The least speed beyond the range of its guns, and within it."""
_DAWDLING = 2.0
_STRAYING = 0.15
_COMPANY = 4
_IN_ACTION = 12
_BOW = (0,)


def _facing(pose: Motion, target: Point, aims: Sequence[int] = _BOW) -> float:
    """1 if the target lies so many points off the bow, and -1 if it lies just opposite."""
    off_bow = bearing(pose.at, target) - 30 * pose.heading
    return max([math.cos(math.radians(off_bow - 30 * aim)) for aim in aims])


def _speed_towards(motion: Motion, target: Point) -> float:
    return motion.velocity * math.cos(math.radians(bearing(motion.at, target) - motion.course))


class AttackRun(PlotCosts):
    def __init__(self, view: View, situation: Situation) -> None:
        super().__init__(view, situation)
        self._quarry = self._foes[0].legs[-1]
        self._covered = [[self._drawn_by_friends(foe, stop) for stop in self._stops] for foe in self._foes]
        in_action = near(self._ship.at, self._quarry.at, _IN_ACTION + self._ship.velocity / 2)
        self._aims = self._guns.aims if in_action else _BOW
        ends = [legs[-1].at for legs in self._friends]
        self._company = (sum(x for x, _ in ends) / len(ends), sum(y for _, y in ends) / len(ends)) if ends else None

    def _drawn_by_friends(self, foe: Foe, stop: int) -> float:
        """The share of its fire that the foe would have without this ship to aim at."""
        return max([foe.guns.share(foe.legs[stop], legs[stop].at) for legs in self._friends], default=0)

    def _exposure(self, legs: Legs) -> float:
        """From 0 to 1, so that no enemy is too strong to close on. One at rest would never come, so it counts none."""
        if not self._quarry.velocity:
            return 0
        total = 0.0
        for foe, covered in zip(self._foes, self._covered, strict=True):
            for stop, drawn in zip(self._stops, covered, strict=True):
                share = foe.guns.share(foe.legs[stop], legs[stop].at)
                total += foe.guns.best * (share - (1 - _SHARED_EXPOSURE) * min(share, drawn))
        return total / len(self._stops) / (sum([foe.guns.best for foe in self._foes]) or 1)

    def _gap(self, end: Motion) -> float:
        """Partly what it is, and partly what it would be once the ship had matched the quarry's velocity."""
        between, drift = offset(end.at, self._quarry.at), offset(end.vector, self._quarry.vector)
        turns = math.hypot(*drift) / (2.4 * max(1, self._ship.thrust))
        matched = math.hypot(between[0] + drift[0] * turns, between[1] + drift[1] * turns)
        return (1 - _WHEN_MATCHED) * math.hypot(*between) + _WHEN_MATCHED * matched

    def _slowest(self, gap: float) -> float:
        if gap <= _IN_ACTION:
            return 0
        return self._course.speed or (_APPROACH if gap > self._guns.main_range else _LEAST_WAY)

    def _fastest(self, at: Point) -> float:
        """Any faster, and it could not choose its range. It chases a quarry that runs, and slows for one that comes."""
        quarry, gap = self._quarry, distance(at, self._quarry.at)
        coming = _speed_towards(quarry, at)
        stoppable = stopping_speed(self._ship, gap - _TOO_NEAR) + max(0, -coming)
        if self._course.speed:
            return min(self._course.speed, stoppable)
        for_the_room = _SPEED_FOR_ROOM * gap + _SPEED_OUT_OF_REACH * max(0, gap - _GUN_RANGE)
        cruise = min(_CRUISE, max(0, gap - _TOO_NEAR) / _TURNS_TO_ARRIVE)
        meeting = cruise - coming * (_WAITING if coming > 0 else 1)
        return min(stoppable, max(for_the_room + max(0, meeting), self._slowest(gap)))

    def _vectors_wanted(self, coasting: Point) -> list[Point]:
        closing = towards((0, 0), offset(coasting, self._quarry.at), self._fastest(coasting))
        return [closing, shifted((0, 0), closing, 0.4), self._quarry.vector]

    def _shortfall(self, legs: Legs, burning: bool) -> float:
        end, quarry = legs[-1], self._quarry
        cost = _EXPOSURE * self._exposure(legs) - _FIRE * self._fire(legs, burning)
        cost += _EACH_MU_OFF * max(0, self._gap(end) - _POINT_BLANK, _TOO_NEAR - distance(end.at, quarry.at))
        cost += _THEIR_BOW * _facing(quarry, end.at) - _OWN_BOW * _facing(end, quarry.at, self._aims)
        fastest = self._fastest(end.at)
        cost += _HASTE * max(0, end.velocity - fastest)
        if slowest := min(fastest, self._slowest(distance(end.at, quarry.at))):
            cost += _DAWDLING * max(0, slowest - _speed_towards(end, quarry.at))
        return cost + (_STRAYING * max(0, distance(end.at, self._company) - _COMPANY) if self._company else 0)
