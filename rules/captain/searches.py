"""What the searches of one window share: the ships, their first moves, and how far to look."""

import math
from typing import NamedTuple

import numpy as np

from rules.basics.geometry import distance
from rules.captain.course_search import Company, Courses, CourseSearch, Situation
from rules.captain.errands import Errands
from rules.captain.flying import Floats, fly_straight, poses_of
from rules.captain.imagining import Actor
from rules.captain.temper import Temper
from rules.views.view import View

_NEAREST = 4
"""The enemies that each ship reckons with."""


class Choices(NamedTuple):
    """A ship's first moves."""

    poses: Floats
    """By row, half-move and move. The first is what it does with no order."""
    costs: Floats


def nearest(actor: Actor, others: list[Actor]) -> list[Actor]:
    return sorted(others, key=lambda other: distance(other.ship.at, actor.ship.at))[:_NEAREST]


class Searches:
    def __init__(self, view: View, actors: list[Actor], choices: dict[str, Choices], turns: int, box: float) -> None:
        self.view, self.choices, self.turns = view, choices, turns
        self.errands = Errands(view, box)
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
        self, actor: Actor, friends: int, foes: list[Actor], guesses: dict[str, Floats], temper: Temper
    ) -> Courses:
        """What the ship would do, not knowing where its friends will go."""
        near = nearest(actor, foes)
        company = Company([], None, 1 / math.sqrt(max(1, min(len(near), friends + 1))))
        return self.search(
            actor, Situation(self.view, temper, self.errands, near, self.stacked(near, guesses), {}, company)
        )
