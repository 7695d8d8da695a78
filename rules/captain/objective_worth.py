"""What objectives ask of a ship, in points of damage, for many poses at once."""

from typing import NamedTuple

import numpy as np

from rules.basics.geometry import Point
from rules.captain.actors import Actor
from rules.captain.poses import VX, VY, Floats, X, Y, length_of, range_between
from rules.mechanics.sensors import sensor_reach
from rules.pieces.battlefield import Edge
from rules.views.view import View

_EXIT_PULL, _SCOUTING_PULL = 0.6, 0.2
"""For each mu."""
_MU_A_TURN = 7
_SHARED_CIRCLE = 0.2
"""What being in a circle is still worth when a friend will be there too."""
_SIGHTING = 0.4
"""The share of an identification's worth that each half-turn within range is given."""
_INSIDE_RIM, _INSIDE_REACH = 0.5, 5


class Circle(NamedTuple):
    at: Point
    radius: float
    worth: float

    def beyond(self, x: Floats, y: Floats) -> Floats:
        return length_of(x - self.at[0], y - self.at[1]) - (self.radius - _INSIDE_RIM)


class ObjectiveWorth:
    """As far as the viewer knows them."""

    def __init__(self, view: View, points_a_box: float) -> None:
        self._view, self._points_a_box = view, points_a_box
        worths: dict[tuple[Point, float], float] = {}
        # To stand in an enemy's circle denies it, which is as good as holding one's own.
        for one in (one.objective for one in view.objectives):
            if one.at:
                worths[one.at, one.radius] = max(one.points / points_a_box, worths.get((one.at, one.radius), 0))
        self.circles = [Circle(*place, worth) for place, worth in worths.items()]

    def has_a_price(self, actor: Actor) -> bool:
        """Whether an objective turns on its being alive at the end."""
        return any(
            one.objective.kind in ("destroy", "survive") and actor.id in one.tracks for one in self._view.objectives
        )

    def gap_to_exit(self, edges: list[Edge], x: Floats, y: Floats) -> Floats:
        return np.minimum.reduce([self._view.field.gap_to(edge, (x, y)) for edge in edges])

    def exit_prospect(self, edges: list[Edge], ends: Floats) -> Floats:
        return -_EXIT_PULL * self.gap_to_exit(edges, ends[X] + ends[VX], ends[Y] + ends[VY])

    def shares(self, friends: list[Floats], half: int) -> list[float]:
        """For each circle, the share of its worth that is left once friends have flown those courses."""
        return [
            _SHARED_CIRCLE if any(circle.beyond(plan[X, half], plan[Y, half]) < 0 for plan in friends) else 1
            for circle in self.circles
        ]

    def held(self, ends: Floats, shares: list[float]) -> Floats | float:
        """At the end of a turn."""
        return sum(
            share * circle.worth * (circle.beyond(ends[X], ends[Y]) < 0).astype(np.float32)
            for circle, share in zip(self.circles, shares, strict=True)
        )

    def holding_prospect(self, ends: Floats, shares: list[float], turns_left: int) -> Floats | float:
        """The turns of holding that are lost on the way to the best circle."""
        x, y = ends[X] + ends[VX] / 2, ends[Y] + ends[VY] / 2
        prospects = [
            share * circle.worth * (1 - np.maximum(circle.beyond(x, y), 0) / _MU_A_TURN)
            for circle, share in zip(self.circles, shares, strict=True)
        ]
        return np.maximum.reduce(prospects) if prospects and turns_left else 0.0

    def scouting_prospect(self, seer: Actor, seen: Actor, ends: Floats, quarry: Floats) -> Floats | float:
        """Draws a ship that would otherwise keep clear to just within sensor range, while there is a name to learn."""
        worth, reach = self.sighting(seer, seen)
        return -_SCOUTING_PULL * np.maximum(range_between(ends, quarry) - reach + _INSIDE_REACH, 0) if worth else 0.0

    def sighting(self, seer: Actor, seen: Actor) -> tuple[float, int]:
        """What it is worth to the seer's side to have the other within range, and that range."""
        view, worth = self._view, 0.0
        for one in view.objectives:
            objective = one.objective
            if objective.kind != "identify" or objective.side != seer.ship.side or seer.ship.decoy:
                continue
            if seen.id in view.ships:
                worth += objective.points * (seen.id in one.tracks and seen.id not in one.scored)
            elif seen.id not in view.names:
                unknown = sum(key not in view.names for key in view.contacts)
                worth += objective.points * min(1, max(0, len(objective.ships) - len(one.scored)) / unknown)
        return _SIGHTING * worth / self._points_a_box, sensor_reach(seer.ship) if worth else 0
