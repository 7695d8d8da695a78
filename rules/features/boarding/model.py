"""The strength of a boarding party, and when its target is alongside."""

from enum import auto

from rules.basics.geometry import distance, near, within
from rules.basics.reasons import Reason, Why
from rules.pieces.condition import Condition
from rules.pieces.motion import Motion

BOARDING_RANGE = 6
_HULL_A_FACTOR = 4
_CHANCES = (0.02, 0.05, 0.18, 0.45, 0.78, 0.93, 0.98)
"""By the attacker's factors less the defender's, from -3."""


class NotAlongside(Why):
    TOO_FAR = auto()
    OTHER_VELOCITY = auto()
    OTHER_COURSE = auto()


def boarding_factors(ship: Condition) -> int:
    return ship.hull // (_HULL_A_FACTOR * ship.design.rules.doubling)


def capture_chance(boarder: Condition, target: Condition) -> float:
    """Roughly."""
    attack, defence = boarding_factors(boarder), boarding_factors(target)
    if not (attack and boarder.in_control and boarder.design.crewed and target.design.crewed):
        return 0
    return _CHANCES[max(-3, min(3, attack - defence)) + 3] if defence else 1


def _course_in_degrees(motion: Motion) -> float:
    return motion.course if motion.velocity else motion.heading * 30


def boarding_fault(boarder: Motion, target: Motion) -> Reason | None:
    if not near(boarder.at, target.at, BOARDING_RANGE):
        return NotAlongside.TOO_FAR(gap=distance(boarder.at, target.at), most=BOARDING_RANGE)
    if not within(abs(boarder.velocity - target.velocity), 1):
        return NotAlongside.OTHER_VELOCITY(velocity=target.velocity)
    off_course = (_course_in_degrees(boarder) - _course_in_degrees(target) + 180) % 360 - 180
    return None if within(abs(off_course), 30) else NotAlongside.OTHER_COURSE()
