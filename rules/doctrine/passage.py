"""Steering to a place, or to a range from a ship: at the velocity that gets there soonest and stops there."""

import math

from rules.basics.geometry import Point, advance, bearing, closest_on_leg, distance, near, shifted
from rules.designs.weapon import COVER_RADIUS
from rules.doctrine.plot_costs import Legs, PlotCosts, Situation, offset, stopping_speed
from rules.pieces.battlefield import SAFE_IN_DUST, Battlefield
from rules.views.view import View

_ARRIVED = 2
_ALONGSIDE = COVER_RADIUS - 2
_LEEWAY = 1
"""Inside a range that is kept, and none outside, since that is where a band of its guns may end."""
_BERTH = 2
_COMMON_SIDE = (3, 1)
"""Two ships with an asteroid squarely between them both pass it on this side, or they could circle it for ever."""
_OVERTAKING = 4
_EACH_MU_OFF, _NEARLY_THERE = 0.8, 3
_OFF_COURSE = 1.0
_FIRE, _FACING = 2.0, 0.8


def _lies_to_starboard(way: Point, vector: Point) -> bool:
    return way[1] * vector[0] >= way[0] * vector[1]


def _round_any_asteroid(field: Battlefield, start: Point, goal: Point) -> Point:
    """The goal, or a point as far off that leads past the first asteroid in the way."""
    in_the_way = (one for one in field.asteroids if one.is_crossed(start, goal) and not one.is_crossed(goal, goal))
    rock = min(in_the_way, key=lambda one: distance(start, one.at), default=None)
    if not rock:
        return goal
    is_square = near(closest_on_leg(start, goal, rock.at), rock.at, rock.radius / 2)
    to_starboard = _lies_to_starboard(offset(start, rock.at), _COMMON_SIDE if is_square else offset(start, goal))
    clearance = rock.radius + _BERTH
    aside = math.asin(clearance / max(clearance, distance(start, rock.at)))
    way = math.radians(bearing(start, rock.at)) + (aside if to_starboard else -aside)
    return shifted(start, (math.sin(way), math.cos(way)), distance(start, goal))


class Passage(PlotCosts):
    """Its guns come second."""

    def __init__(self, view: View, situation: Situation) -> None:
        super().__init__(view, situation)
        self._least, self._most = self._range_wanted()
        self._wanted = self._vector_wanted()

    def _range_wanted(self) -> tuple[float, float]:
        course, at = self._course, self._mark.at
        if course.kind == "exit":
            return 0, math.inf
        if course.mu:
            return course.mu - _LEEWAY, course.mu
        if course.mark:
            return 0, _ALONGSIDE
        across = [one.radius + distance(one.at, at) for one in self._field.asteroids if one.is_crossed(at, at)]
        return 0, _ARRIVED + max(across, default=0)

    def _way_to(self, goal: Point) -> Point:
        """A vector of length 1."""
        start, length = self._ship.at, distance(self._ship.at, goal)
        return shifted((0, 0), offset(start, goal), 1 / length) if length else advance((0, 0), self._ship.heading, 1)

    def _vector_wanted(self) -> Point:
        """The mark's own, and as much towards the range as it could still shed in time."""
        start, mark = self._ship.at, self._mark
        top_speed = self._course.speed or max(SAFE_IN_DUST, mark.velocity + _OVERTAKING)
        goal = shifted(mark.at, mark.vector, -1)
        towards = self._way_to(_round_any_asteroid(self._field, start, goal))
        if self._course.kind == "exit":
            return shifted((0, 0), towards, top_speed)
        length, vector = distance(start, goal), mark.vector
        aim = (self._least + self._most) / 2 if self._least else self._most - _ARRIVED
        if length > self._most:
            vector = shifted(vector, towards, stopping_speed(self._ship, length - aim))
        elif length < self._least:
            vector = shifted(vector, self._way_to(goal), -stopping_speed(self._ship, aim - length))
        return shifted((0, 0), vector, top_speed / max(top_speed, math.hypot(*vector)))

    def _vectors_wanted(self, coasting: Point) -> list[Point]:
        return [self._wanted]

    def _shortfall(self, legs: Legs, burning: bool) -> float:
        end = legs[-1]
        length = distance(end.at, self._mark.at)
        gap = max(0, length - self._most, self._least - length)
        cost = distance(end.vector, self._wanted) + _EACH_MU_OFF * min(gap, _NEARLY_THERE)
        # So that it spends a turn on coming about, though that gains it nothing yet.
        bow = self._movement.bow_towards(end, self._wanted)
        astray = abs((30 * end.heading - bearing((0, 0), bow) + 180) % 360 - 180) / 180
        cost += _OFF_COURSE * astray * min(math.hypot(*bow), 6)
        if self._foes:
            facing = self._guns.share(end, self._foes[0].legs[-1].at, length=0)
            cost -= _FIRE * self._fire(legs, burning) + _FACING * facing
        return cost
