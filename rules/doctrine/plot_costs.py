"""How far a plot falls short of a standing course. A cost is in mu of velocity, and the least is best."""

import math
from collections.abc import Sequence

from rules.basics.geometry import Point, advance, bearing, distance, heading_towards, shifted
from rules.designs.weapon import COVER_RADIUS
from rules.doctrine.broadsides import broadside
from rules.doctrine.goals import Goal
from rules.doctrine.hooks import purse_of
from rules.mechanics.asteroids import each_carried_clear
from rules.pieces.battlefield import SAFE_IN_DUST, Battlefield
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_CRUISE = 12
_CLOSE = 6
_GUNS = 10
_FACE = 4
_GAP = 0.3
_AIM = 1.0
_BRAKE = 0.6
_LEAD = 1.0
_EFFORT = 0.05
_CLUMP = 1.0
_VEL = 1.0

_ARRIVED = 1.5
_ELBOW_ROOM = 3
_BERTH = 2
_WASTED_POWER = 0.4
_THROUGH_A_HAZARD = 8
_NO_ROOM = 0.4

Legs = Sequence[Motion]


def _offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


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


class PlotCosts:
    """For one ship in one turn. Each of the others is given by the ends of its two legs."""

    def __init__(
        self, view: View, ship: Ship, goal: Goal, mark: Legs, enemies: Sequence[Legs], friends: Sequence[Point]
    ) -> None:
        self._view, self._field, self._ship, self._kind = view, view.field, ship, goal.course.kind
        self._mark, self._enemies, self._friends = mark[-1], enemies, friends
        self._guns, self._told_speed = broadside(ship), goal.course.speed
        self._top_speed = goal.course.speed or _CRUISE
        self._brake = _BRAKE * max(1, min(ship.thrust, 8))
        self._effort = _WASTED_POWER if purse_of(ship) or ship.decoy else _EFFORT
        self._stops = range(view.field.rules.legs_a_move - 1, 2)
        self._least, self._most = self._range_wanted(goal)

    def _range_wanted(self, goal: Goal) -> tuple[float, float]:
        course = goal.course
        if course.mu is not None:
            return course.mu - 1, course.mu
        if course.kind == "station":
            return 0, COVER_RADIUS - 2
        if course.kind == "close":
            return 0, _CLOSE
        around = [one.radius for one in self._field.asteroids if one.is_crossed(goal.motion.at, goal.motion.at)]
        return 0, _ARRIVED + 2 * max(around, default=0)

    def _wanted(self, at: Point) -> tuple[float, Point]:
        """From there at the end of the turn: how far it is from where it should be, and the vector that it needs."""
        mark, drift = self._mark.at, self._mark.vector
        if self._kind == "exit":
            beyond = _round_any_asteroid(self._field, self._ship.at, mark)
            return 0, self._outwards(beyond)
        length = distance(at, mark)
        gap = max(0, length - self._most) - max(0, self._least - length)
        x, y = _offset(at, _round_any_asteroid(self._field, at, mark) if gap > 0 else mark)
        way = (x / length, y / length) if length else advance((0, 0), self._ship.heading, -1)
        closing = drift[0] * way[0] + drift[1] * way[1]
        approach = math.copysign(min(abs(gap), math.sqrt(2 * self._brake * abs(gap))), gap)
        if self._kind == "close" and closing < 0:
            # It never backs away from an enemy that is coming on.
            approach = max(approach * 1.0 + closing * _LEAD, 0) - closing
        vector = drift[0] + way[0] * approach, drift[1] + way[1] * approach
        top = self._told_speed or max(self._top_speed, self._mark.velocity + 4)
        speed = math.hypot(*vector)
        return abs(gap), vector if speed <= top else (vector[0] * top / speed, vector[1] * top / speed)

    def _outwards(self, beyond: Point) -> Point:
        (x, y), length = _offset(self._ship.at, beyond), distance(self._ship.at, beyond)
        return (x * self._top_speed / length, y * self._top_speed / length) if length else self._ship.motion.vector

    def likely_plots(self) -> list[Manoeuvre]:
        ship, movement = self._ship, self._view.movement
        coasting = movement.whole_move(ship.motion, STEADY)[-1].at
        # What it gains in velocity it gains in place too, so the vector is judged from part of the way.
        first = self._wanted(coasting)[1]
        moved = shifted(coasting, _offset(ship.motion.vector, first), 0.5)
        facing = heading_towards(coasting, self._enemies[0][-1].at) if self._enemies and self._guns.best else 0
        return movement.plots_towards(ship, [first, self._wanted(moved)[1]], facing)

    def of(self, plot: Manoeuvre) -> float:
        legs = each_carried_clear(self._field, self._view.movement.whole_move(self._ship.motion, plot))
        end = legs[-1]
        gap, wanted = self._wanted(end.at)
        cost = _VEL * distance(end.vector, wanted) + _GAP * gap + self._effort * plot.effort[0]
        if speed := math.hypot(*wanted):
            # At rest it still turns the way that it must go.
            off_course = abs((end.course - bearing((0, 0), wanted) + 180) % 360 - 180) / 180
            cost += _AIM * min(speed, 6) * off_course
        if self._told_speed:
            cost += 10 * max(0, end.velocity - self._told_speed)
        cost += _CLUMP * sum(max(0, _ELBOW_ROOM - distance(end.at, at)) for at in self._friends)
        return round(cost + self._risks(legs) - self._fire(legs, plot.burns), 6)

    def _risks(self, legs: Legs) -> float:
        """Short of peril: it leaves room for a drive hit, goes round an asteroid, and slows for dust."""
        field, start, (middle, end) = self._field, self._ship.at, legs
        run_out = end.ahead(2 * end.velocity)
        cramped = field.blocked(end.at, run_out) or not (field.holds(run_out) or self._kind == "exit")
        rocky = field.blocked(start, middle.at) or field.blocked(middle.at, end.at)
        too_fast = end.velocity > SAFE_IN_DUST and not self._told_speed
        scrapes = too_fast and (field.dusty(start, middle.at) or field.dusty(middle.at, end.at))
        return _NO_ROOM * end.velocity * cramped + _THROUGH_A_HAZARD * (rocky + scrapes)

    def _fire(self, legs: Legs, burning: bool) -> float:
        guns, field = self._guns, self._field
        if not self._enemies or not guns.best:
            return 0
        shares = 0.0
        for stop in self._stops:
            pose = legs[stop]
            places = (enemy[stop].at for enemy in self._enemies)
            shares += max((guns.share(pose, at, burning) for at in places if not field.blocked(pose.at, at)), default=0)
        first = self._enemies[0][-1]
        next_turn = guns.share(legs[-1], first.ahead(first.velocity / 2), length=0)
        near = min(1, guns.reach / max(1, distance(legs[-1].at, first.at)))
        weight = 1 if self._kind == "close" else 0.2
        return weight * (_GUNS * shares / len(self._stops) + _FACE * near * next_turn)
