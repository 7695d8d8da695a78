"""What the helm weighs in any plot, whatever the course. The plot that costs least is best."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from rules.basics.geometry import Point, distance, heading_towards, turned
from rules.doctrine.broadsides import Broadside, broadside
from rules.doctrine.goals import Goal
from rules.doctrine.hooks import purse_of
from rules.mechanics.asteroids import each_carried_clear
from rules.pieces.battlefield import SAFE_IN_DUST, Battlefield
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_THRUST = 0.03
_DEAR_THRUST = 0.2
"""For a ship that pays for it in power or fuel."""
_ELBOW_ROOM = 2
_JOSTLING = 1.0
_OVER_SPEED = 10
_THROUGH_A_HAZARD = 8
_NO_ROOM = 0.4
_OTHER_TARGETS = 0.8
_BRAKING = 0.5
"""The share of its thrust that a ship counts on for stopping."""

Legs = Sequence[Motion]
"""Where a ship is at the end of each half of a turn."""


class Foe(NamedTuple):
    id: str
    legs: Legs
    guns: Broadside


class Situation(NamedTuple):
    ship: Ship
    goal: Goal
    mark: Legs
    foes: Sequence[Foe]
    """The few that matter most, its mark first."""
    friends: Sequence[Legs]
    """The nearest few."""


def offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def stopping_speed(ship: Ship, room: float) -> float:
    """The fastest that it can fly in this turn, and still stop within that room."""
    braking, room = _BRAKING * max(1, min(ship.thrust, SAFE_IN_DUST)), max(0, room)
    return min(room, math.sqrt(braking * braking / 4 + 2 * braking * room) - braking / 2)


def is_cramped(field: Battlefield, motion: Motion, may_leave: bool = False) -> bool:
    """Two more turns as it is would take it to an asteroid or an edge."""
    run_out = motion.ahead(2 * motion.velocity)
    return bool(field.blocked(motion.at, run_out)) or not (may_leave or field.holds(run_out))


class PlotCosts(ABC):
    """For one ship in one turn."""

    def __init__(self, view: View, situation: Situation) -> None:
        self._movement, self._field = view.movement, view.field
        self._ship, goal, mark, self._foes, self._friends = situation
        self._course, self._mark, self._guns = goal.course, mark[-1], broadside(self._ship)
        self._thrust_price = _DEAR_THRUST if purse_of(self._ship) or self._ship.decoy else _THRUST
        self._stops = range(view.field.rules.legs_a_move - 1, 2)
        """The legs after which ships fire."""

    @abstractmethod
    def _vectors_wanted(self, coasting: Point) -> list[Point]:
        """Roughly, from where the turn would end with no thrust."""

    @abstractmethod
    def _shortfall(self, legs: Legs, burning: bool) -> float:
        """How badly it keeps to the course."""

    def likely_plots(self) -> list[Manoeuvre]:
        coasting = self._movement.whole_move(self._ship.motion, STEADY)[-1].at
        targets = [heading_towards(coasting, foe.legs[-1].at) for foe in self._foes[:1]]
        faces = [turned(target, -aim) for target in targets for aim in self._guns.aims]
        return self._movement.plots_towards(self._ship, self._vectors_wanted(coasting), faces)

    def of(self, plot: Manoeuvre) -> float:
        """Rounded, so that every machine breaks a tie the same way."""
        legs = each_carried_clear(self._field, self._movement.whole_move(self._ship.motion, plot))
        end, top_speed = legs[-1], self._course.speed
        cost = self._shortfall(legs, plot.burns) + self._risks(legs) + self._thrust_price * plot.effort[0]
        cost += _JOSTLING * sum([max(0, _ELBOW_ROOM - distance(end.at, other[-1].at)) for other in self._friends])
        cost += _OVER_SPEED * max(0, end.velocity - top_speed) if top_speed else 0
        return round(cost, 6)

    def _risks(self, legs: Legs) -> float:
        """Short of peril: it leaves room for a hit on the drive, goes round an asteroid, and slows for dust."""
        field, start, (middle, end) = self._field, self._ship.at, legs
        cramped = is_cramped(field, end, may_leave=self._course.kind == "exit")
        rocky = field.blocked(start, middle.at) or field.blocked(middle.at, end.at)
        too_fast = end.velocity > SAFE_IN_DUST and not self._course.speed
        scrapes = too_fast and (field.dusty(start, middle.at) or field.dusty(middle.at, end.at))
        return _NO_ROOM * end.velocity * cramped + _THROUGH_A_HAZARD * (rocky + scrapes)

    def _fire(self, legs: Legs, burning: bool) -> float:
        """The share of its best that it could fire in the turn."""
        total = 0.0
        for stop in self._stops:
            pose, best = legs[stop], 0.0
            for place, foe in enumerate(self._foes):
                at = foe.legs[stop].at
                share = self._guns.share(pose, at, burning) * (_OTHER_TARGETS if place else 1)
                if share > best and not self._field.blocked(pose.at, at):
                    best = share
            total += best
        return total / len(self._stops)
