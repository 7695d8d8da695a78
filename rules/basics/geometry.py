"""Points, clock headings and firing arcs. x runs right, y up, and heading 12 is +y."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class Pose(NamedTuple):
    at: Point
    heading: int


TOLERANCE = 1e-6
ARCS = ("F", "FS", "AS", "A", "AP", "FP")

# A table, not sin and cos, so that every machine computes the same places and the same digests.
_HALF_ROOT_3 = math.sqrt(3) / 2
_SINES = (0.0, 0.5, _HALF_ROOT_3, 1.0, _HALF_ROOT_3, 0.5, 0.0, -0.5, -_HALF_ROOT_3, -1.0, -_HALF_ROOT_3, -0.5)

distance = math.dist


def divide_rounded(top: int, bottom: int) -> int:
    """To the nearest whole number, halves up."""
    return (2 * top + bottom) // (2 * bottom)


def divide_up(top: int, bottom: int) -> int:
    return -(-top // bottom)


def within(length: float, limit: float) -> bool:
    return length <= limit + TOLERANCE


def near(one: Point, other: Point, limit: float) -> bool:
    return distance(one, other) <= limit + TOLERANCE


def inside(point: Point, box: Box) -> bool:
    x, y = point
    return within(box[0], x) and within(x, box[2]) and within(box[1], y) and within(y, box[3])


def turned(heading: int, points: int) -> int:
    """Starboard is positive."""
    return (heading + points - 1) % 12 + 1


def turn_between(heading: int, wanted: int) -> int:
    """The shorter way round; a half circle is to starboard."""
    return 6 - (6 - wanted + heading) % 12


def _point(x: float, y: float) -> Point:
    return round(x, 9) + 0.0, round(y, 9) + 0.0


def advance(start: Point, heading: int, length: float) -> Point:
    return _point(start[0] + _SINES[heading % 12] * length, start[1] + _SINES[(heading + 3) % 12] * length)


def shifted(start: Point, vector: Point, times: float = 1) -> Point:
    return _point(start[0] + vector[0] * times, start[1] + vector[1] * times)


def _between(start: Point, end: Point, share: float) -> Point:
    return _point(start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def towards(start: Point, goal: Point, length: float) -> Point:
    """A straight flight that stops on the goal or after `length`."""
    gap = distance(start, goal)
    return goal if within(gap, length) else _between(start, goal, length / gap)


def closest_on_leg(start: Point, end: Point, point: Point) -> Point:
    run, rise = end[0] - start[0], end[1] - start[1]
    if not run and not rise:
        return start
    share = ((point[0] - start[0]) * run + (point[1] - start[1]) * rise) / (run * run + rise * rise)
    return _between(start, end, min(1.0, max(0.0, share)))


def bearing(start: Point, target: Point) -> float:
    """Degrees clockwise from heading 12."""
    return math.degrees(math.atan2(target[0] - start[0], target[1] - start[1])) % 360


def heading_towards(start: Point, target: Point) -> int:
    return turned(12, math.floor(bearing(start, target) / 30 + 0.5))


def arcs_to(start: Point, heading: int, target: Point, rolled: bool = False) -> tuple[str, ...]:
    """G1: the arcs that hold the target; two on a line between them, all at range 0."""
    if distance(start, target) <= TOLERANCE:
        return ARCS
    off_bow = bearing(start, target) - heading * 30
    angle = (30.0 - off_bow if rolled else 30.0 + off_bow) % 360.0
    first, last = (angle - TOLERANCE) // 60.0, (angle + TOLERANCE) // 60.0
    return (ARCS[int(first) % 6],) if first == last else (ARCS[int(first) % 6], ARCS[int(last) % 6])


def arcs_clockwise(rolled: bool) -> tuple[str, ...]:
    """The ship's arcs as they lie on the table, from the bow."""
    return ARCS[:1] + ARCS[:0:-1] if rolled else ARCS


def arc_run(first: str, count: int) -> tuple[str, ...]:
    """`count` adjacent arcs, clockwise from `first`."""
    return ARCS if count >= 6 else tuple(ARCS[(ARCS.index(first) + step) % 6] for step in range(count))


def towards_zero(amount: int) -> range:
    return range(amount, -1, -1) if amount >= 0 else range(amount, 1)
