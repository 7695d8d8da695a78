"""Steering to a place, or to a range from a ship: at the velocity that gets there soonest and stops there."""

import math

from rules.basics.geometry import Point, advance, bearing, distance, shifted
from rules.designs.weapon import COVER_RADIUS
from rules.doctrine.plot_costs import Legs, PlotCosts, Situation, offset
from rules.pieces.battlefield import SAFE_IN_DUST, Battlefield
from rules.views.view import View

_ARRIVED = 2
_ALONGSIDE = COVER_RADIUS - 2
_LEEWAY = 2
"""Either side of a range that is kept."""
_BERTH = 2
_OVERTAKING = 4
_BRAKING = 0.6
"""The share of its thrust that it counts on for stopping."""
_EACH_MU_OFF = 0.3
_OFF_COURSE = 1.0
_FIRE, _FACING = 2.0, 0.8


def _round_any_asteroid(field: Battlefield, start: Point, goal: Point) -> Point:
    """The goal, or a point as far off that leads past the first asteroid in the way."""
    in_the_way = (one for one in field.asteroids if one.is_crossed(start, goal) and not one.is_crossed(goal, goal))
    rock = min(in_the_way, key=lambda one: distance(start, one.at), default=None)
    if not rock:
        return goal
    to_rock, clearance = bearing(start, rock.at), rock.radius + _BERTH
    aside = math.degrees(math.asin(clearance / max(clearance, distance(start, rock.at))))
    way = math.radians(to_rock + aside if (bearing(start, goal) - to_rock) % 360 < 180 else to_rock - aside)
    return shifted(start, (math.sin(way), math.cos(way)), distance(start, goal))


class Passage(PlotCosts):
    """Its guns come second."""

    def __init__(self, view: View, situation: Situation) -> None:
        super().__init__(view, situation)
        self._top_speed = self._course.speed or max(SAFE_IN_DUST, self._mark.velocity + _OVERTAKING)
        self._braking = _BRAKING * max(1, min(self._ship.thrust, SAFE_IN_DUST))
        self._least, self._most = self._range_wanted()

    def _range_wanted(self) -> tuple[float, float]:
        course, at = self._course, self._mark.at
        if course.mu:
            # It stays just inside the range, since that is where a band of its guns may end.
            return course.mu - _LEEWAY, course.mu - 0.1
        if course.mark:
            return 0, _ALONGSIDE
        across = [one.radius + distance(one.at, at) for one in self._field.asteroids if one.is_crossed(at, at)]
        return 0, _ARRIVED + max(across, default=0)

    def _way(self, start: Point, goal: Point) -> Point:
        """A vector of length 1."""
        length = distance(start, goal)
        return shifted((0, 0), offset(start, goal), 1 / length) if length else advance((0, 0), self._ship.heading, 1)

    def _wanted(self, at: Point) -> tuple[float, Point]:
        """From there at the end of the turn: how far it is from where it should be, and the vector that it needs."""
        mark, start = self._mark.at, self._ship.at
        if self._course.kind == "exit":
            way = self._way(start, _round_any_asteroid(self._field, start, mark))
            return 0, shifted((0, 0), way, self._top_speed)
        length = distance(at, mark)
        gap = max(0, length - self._most) - max(0, self._least - length)
        way = self._way(at, _round_any_asteroid(self._field, at, mark) if gap > 0 else mark)
        approach = min(abs(gap), math.sqrt(2 * self._braking * abs(gap)))
        vector = shifted(self._mark.vector, way, math.copysign(approach, gap))
        return abs(gap), shifted((0, 0), vector, self._top_speed / max(self._top_speed, math.hypot(*vector)))

    def _vectors_wanted(self, coasting: Point) -> list[Point]:
        # What it gains in velocity it gains in place too, so it asks again from part of the way.
        first = self._wanted(coasting)[1]
        return [first, self._wanted(shifted(coasting, offset(self._ship.motion.vector, first), 0.5))[1]]

    def _shortfall(self, legs: Legs, burning: bool) -> float:
        end = legs[-1]
        gap, wanted = self._wanted(end.at)
        # So that a ship at rest turns the way that it must go.
        astray = abs((end.course - bearing((0, 0), wanted) + 180) % 360 - 180) / 180
        cost = distance(end.vector, wanted) + _EACH_MU_OFF * gap + _OFF_COURSE * astray * min(math.hypot(*wanted), 6)
        if self._foes:
            facing = self._guns.share(end, self._foes[0].legs[-1].at, length=0)
            cost -= _FIRE * self._fire(legs, burning) + _FACING * facing
        return cost
