"""What the searches of one window share: the ships, their first moves, and how far to look."""

import math
from typing import NamedTuple

import numpy as np

from rules.basics.geometry import distance
from rules.captain.actors import Actor
from rules.captain.course_search import Courses, CourseSearch, Friends, Situation
from rules.captain.objective_worth import ObjectiveWorth
from rules.captain.poses import Floats, fly_straight, poses_of
from rules.captain.tactics import Tactics
from rules.views.view import View

_NEAREST = 4
"""The enemies that each ship reckons with."""


class FirstMoves(NamedTuple):
    """A ship's first moves."""

    poses: Floats
    """By row, half-move and move. The first is what it does with no order."""
    costs: Floats


def nearest(actor: Actor, others: list[Actor]) -> list[Actor]:
    return sorted(others, key=lambda other: distance(other.ship.at, actor.ship.at))[:_NEAREST]


class Searches:
    def __init__(self, view: View, actors: list[Actor], choices: dict[str, FirstMoves], turns: int, box: float) -> None:
        self.view, self.choices, self.turns = view, choices, turns
        self.objectives = ObjectiveWorth(view, box)
        self.steady = {one.id: self.straight_on(one, choices[one.id].poses[:, :, :1]) for one in actors}
        """Each ship's course if it never manoeuvres, by row, half-move and that one course."""

    def straight_on(self, actor: Actor, firsts: Floats) -> Floats:
        return fly_straight(self.view.field, actor.ship, firsts, self.turns - 1)

    def stacked(self, actors: list[Actor], guesses: dict[str, Floats]) -> Floats:
        """By row, actor, half-move and guess."""
        if not actors:
            return next(iter(self.steady.values()))[:, None][:, :0]
        return np.stack([guesses[actor.id] for actor in actors], axis=1)

    def search(self, actor: Actor, situation: Situation) -> Courses:
        start = poses_of([([actor.ship.motion], False)], self.view.field.is_vector)[:, 0, 0]
        return CourseSearch(actor, situation).best(start, *self.choices[actor.id], self.turns)

    def alone(
        self, actor: Actor, its_friends: int, foes: list[Actor], guesses: dict[str, Floats], tactics: Tactics
    ) -> Courses:
        """What the ship would do, not knowing where its friends will go."""
        near = nearest(actor, foes)
        friends = Friends([], None, 1 / math.sqrt(max(1, min(len(near), its_friends + 1))))
        return self.search(
            actor, Situation(self.view, tactics, self.objectives, near, self.stacked(near, guesses), {}, friends)
        )
