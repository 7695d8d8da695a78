"""What a pose is worth beyond the fire that a search counts, in points of damage, for many poses at once."""

from typing import NamedTuple

import numpy as np

from rules.basics.geometry import Point
from rules.captain.actors import Actor
from rules.captain.poses import VX, VY, Floats, X, Y, clipped, length_of, on_bow, range_between, speed_of
from rules.mechanics.sensors import sensor_reach
from rules.pieces.battlefield import Edge
from rules.views.scores import Progress
from rules.views.view import View

# The weights of positions were fitted by playing games in pairs, with each weight high in one and low in the other.
_POINT_BLANK, _OUT_OF_HARM = 10, 50
_OWN_BOW, _THEIR_BOW = 3, 1.5
_WHEN_MATCHED = 0.65
_EDGE_OF_RANGE = 0.6
"""How far inside it a sniper sits."""
_CRUISE = 3
_EXIT_PULL, _SCOUTING_PULL = 0.6, 0.2
"""For each mu."""
_MU_A_TURN = 7
_PRICED = ("destroy", "survive")
_SHARED_CIRCLE = 0.2
"""What being in a circle is still worth when a friend will be there too."""
_SIGHTING = 0.4
"""The share of an identification's worth that each fire phase within range is given."""
_INSIDE_RIM, _INSIDE_REACH = 0.5, 5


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


class Circle(NamedTuple):
    at: Point
    radius: float
    worth: float

    def beyond(self, x: Floats, y: Floats) -> Floats:
        return length_of(x - self.at[0], y - self.at[1]) - (self.radius - _INSIDE_RIM)

    def held(self, ends: Floats) -> Floats:
        return self.worth * (self.beyond(ends[X], ends[Y]) < 0).astype(np.float32)

    def prospect(self, ends: Floats) -> Floats:
        """Less the turns of holding that are lost on the way to it."""
        beyond = self.beyond(ends[X] + ends[VX] / 2, ends[Y] + ends[VY] / 2)
        return self.worth * (1 - np.maximum(beyond, 0) / _MU_A_TURN)


def _still_to_find(one: Progress, unknown: int) -> int:
    """Nobody is told how many ships have a role, so any contact may."""
    objective = one.objective
    return unknown if objective.is_open_ended else max(0, len(objective.subjects) - len(one.scored))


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
        return any(actor.id in one.tracks for one in self._view.objectives if one.objective.kind in _PRICED)

    def gap_to_exit(self, edges: list[Edge], x: Floats, y: Floats) -> Floats:
        return np.minimum.reduce([self._view.field.gap_to(edge, (x, y)) for edge in edges])

    def exit_prospect(self, edges: list[Edge], ends: Floats) -> Floats:
        return -_EXIT_PULL * self.gap_to_exit(edges, ends[X] + ends[VX], ends[Y] + ends[VY])

    def circles_left(self, friends: list[Floats], half: int) -> list[Circle]:
        """Each with the worth that it still has once friends have flown those courses."""
        left = []
        for circle in self.circles:
            shared = any(circle.beyond(course[X, half], course[Y, half]) < 0 for course in friends)
            left.append(circle._replace(worth=_SHARED_CIRCLE * circle.worth) if shared else circle)
        return left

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
            points = objective.points_for(seen.ship.design)
            if seen.id in view.ships:
                worth += points * (seen.id in one.tracks and seen.id not in one.scored)
            elif seen.id not in view.names:
                unknown = sum(key not in view.names for key in view.contacts)
                worth += points * min(1, _still_to_find(one, unknown) / unknown)
        return _SIGHTING * worth / self._points_a_box, sensor_reach(seer.ship) if worth else 0
