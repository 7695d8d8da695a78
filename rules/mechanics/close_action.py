"""X5 to X9: the reaches and numbers of mines, rams, boardings and jumps."""

from rules.basics.geometry import Point, closest_on_leg, distance, near, within
from rules.pieces.battlefield import Battlefield
from rules.pieces.condition import Condition
from rules.pieces.motion import Motion

MINE_RADIUS = 3
MINE_DICE = 2
SWEEP_LETS_BY = 2
"""Below it the mine attacks the sweeper, and above it the mine is cleared."""
RAM_RANGE = 2
NERVE = 6
BOARDING_RANGE = 6
JUMP_RADIUS = 6
JUMP_FAILS_ON = 1
JUMP_DESTROYS_ON = 5
_BOXES_A_FACTOR = 8


def passing_distance(start: Point, end: Point, mine: Point) -> float:
    return distance(closest_on_leg(start, end, mine), mine)


def trips(start: Point, end: Point, mine: Point) -> bool:
    return within(passing_distance(start, end, mine), MINE_RADIUS)


def boarding_factors(ship: Condition) -> int:
    return ship.hull // _BOXES_A_FACTOR


def _course_in_degrees(motion: Motion) -> float:
    return motion.course if motion.velocity else motion.heading * 30


def boarding_fault(boarder: Motion, target: Motion) -> str | None:
    """X8: why the target is not alongside, if it is not."""
    if not near(boarder.at, target.at, BOARDING_RANGE):
        return f"is {distance(boarder.at, target.at):.1f} mu away, and boarders cross {BOARDING_RANGE}"
    if not within(abs(boarder.velocity - target.velocity), 1):
        return f"is at velocity {target.velocity:.3g}, and a boarder must match that to within 1"
    if not within(abs((_course_in_degrees(boarder) - _course_in_degrees(target) + 180) % 360 - 180), 30):
        return "is on another course, and a boarder must match it to within 30 degrees"
    return None


def asteroid_near_jump(field: Battlefield, at: Point) -> bool:
    return any(near(at, asteroid.at, asteroid.radius + JUMP_RADIUS) for asteroid in field.asteroids)
