"""Plans the fleet's moves against its guesses at the enemy's, one ship after another."""

import math
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.captain import hazards
from rules.captain.actors import Actor, Habit, likely_plots, nearest
from rules.captain.course_search import Courses, CourseSearch, Exchange, FirstMoves
from rules.captain.draft import OrderDraft
from rules.captain.legs import box_weight, first_stop
from rules.captain.pose_worth import ObjectiveWorth
from rules.captain.poses import Floats, X, Y, fly_on, on_bow, poses_of, speed_of
from rules.captain.tactics import EXPECTED_OF_OTHERS, STEADY_FIGHT, Tactics, tactics_for
from rules.doctrine.paths import path_with
from rules.mechanics.asteroids import carried_clear
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.views.view import View

_TURNS = 2
"""Against an enemy who manoeuvres, looking further plays worse, except to bring a slow ship into the fight."""
_SLUGGISH, _IN_THE_FIGHT = 2, 50
_GUESSES_FOR_A_SKETCH = 3
_STRAIGHT_ON: dict[Habit, float] = {"adrift": 0.92, "dug in": 0.1, "steering": 0.25}
"""The share of guesses in which it holds its course. The rest are half bow on, and half its best answer."""
_CHANGE_ODDS = 8
"""What it must seem to gain before it is expected to risk a mid-turn change."""
_UNTHINKABLE = 240
_SLIP = 2
"""How much worse than its best a move may be, and still be guessed."""
_NEARLY_AHEAD = 0.96


class ShipPlan(NamedTuple):
    ranked: list[int]
    """Its first moves, the best first."""
    course: Floats
    """By row and leg."""
    given: dict[str, float]
    """The average damage that it could do to each of its nearest enemies, in the coming fire phase."""
    taken: dict[str, float]
    """And what each could do to it."""


def _enemy_first_moves(view: View, actor: Actor) -> FirstMoves:
    ship, movement, vector = actor.ship, view.movement, view.field.is_vector
    steers = ship.may(Act.THRUST if view.window == "plot" else Act.CHANGE_COURSE)
    bold = [plot for plot in movement.bold_plots(ship, ship.motion) if steers and plot != STEADY]
    if view.window == "plot":
        considered = bold if vector or not bold else movement.plots(ship, ship.motion)
        plots = dict.fromkeys([STEADY, *considered])
        poses = poses_of([(path_with(view, ship, plot), plot.burns) for plot in plots], vector)
        costs = np.zeros(len(plots), np.float32)
    else:
        moves = [(plot, STEADY) for plot in likely_plots(view, ship)]
        moves += [(moves[0][0], change) for change in bold if abs(change.turn) < 2]
        ends = [carried_clear(view.field, movement.second_half(ship.motion, *move)) for move in moves]
        paths = [([end], change.burns) for end, (_, change) in zip(ends, moves, strict=True)]
        poses = poses_of(paths, vector)
        costs = np.array([_CHANGE_ODDS * (change != STEADY) for _, change in moves], np.float32)
    if actor.habit == "dug in":
        costs += _UNTHINKABLE * (speed_of(poses[:, -1]) > 0.5)
    return FirstMoves(poses, costs)


class FleetPlan:
    """It needs a ship of its own."""

    def __init__(self, draft: OrderDraft, ours: list[Actor], first_moves: dict[str, FirstMoves]) -> None:
        view, theirs = draft.view, draft.foes
        self._draft, self._view, self._ours, self._theirs = draft, view, ours, theirs
        self.warships = [one for one in ours if not one.ship.decoy]
        points_a_box = fmean(one.points_a_box for one in (*ours, *theirs)) / box_weight(view)
        self._objectives = ObjectiveWorth(view, points_a_box)
        self.tactics = tactics_for(view, ours, theirs, points_a_box) if draft.skill.shrewd else STEADY_FIGHT
        self._turns = self._depth()
        self._first_moves = first_moves | {one.id: _enemy_first_moves(view, one) for one in theirs}
        self._steady = {one.id: self._straight_on(one, slice(1)) for one in (*ours, *theirs)}
        """Each ship's course if it never manoeuvres, by row, leg and that one course."""
        self._prey = {foe.id: nearest(foe.ship, ours)[0] for foe in theirs}
        self._reacting: dict[str, NDArray[np.bool_]] = {}
        """For each enemy, the guesses in which it takes notice of its prey."""
        self.guesses = {one.id: self._guess(one) for one in theirs}
        """For each enemy, by row, leg and guess."""
        self._everyone = self._stacked(theirs, self.guesses)
        self._exchanges = {one.id: Exchange(self._objectives, one, theirs) for one in ours}
        self._courses = {one.id: self._sketch(one) for one in ours}
        self._exposure = {one.id: self._fire_on(one)[1] for one in ours}
        # The heaviest choose first, and the rest fit in with them.
        self.ships = {one.id: self._settle(one) for one in sorted(ours, key=lambda one: -one.best_damage)}

    def _depth(self) -> int:
        """In turns."""
        skill = self._draft.skill
        if self.tactics.goal == "outflank":
            return skill.long_view
        sluggish = any(0 < one.ship.design.thrust <= _SLUGGISH for one in self._ours)
        closing = all(self._draft.gap(one.ship) >= _IN_THE_FIGHT for one in self._ours)
        return _TURNS + (skill.rehearses and sluggish and closing)

    def _straight_on(self, actor: Actor, moves: slice) -> Floats:
        """Those of its first moves, each carried on to the end of the search."""
        courses = self._first_moves[actor.id].poses[:, :, moves]
        for _ in range(1, self._turns):
            onward = fly_on(self._view.field, actor.ship, courses[:, -1], steady=True)
            courses = np.concatenate([courses, onward[..., 0]], axis=1)
        return courses

    def _stacked(self, actors: list[Actor], guesses: dict[str, Floats]) -> Floats:
        """By row, actor, leg and guess."""
        if not actors:
            return next(iter(self._steady.values()))[:, None][:, :0]
        return np.stack([guesses[actor.id] for actor in actors], axis=1)

    def _alone(self, actor: Actor, guesses: dict[str, Floats], tactics: Tactics) -> Courses:
        """What a ship of either side would do, not knowing where its friends will go."""
        side, others = (self._ours, self._theirs) if actor in self._ours else (self._theirs, self._ours)
        foes = nearest(actor.ship, others)
        search = CourseSearch(self._view, self._objectives, tactics, actor, foes, self._stacked(foes, guesses))
        search.share_of_fire = 1 / math.sqrt(max(1, min(len(foes), len(side))))
        return search.best(self._first_moves[actor.id], self._turns)

    def _bow_on(self, foe: Actor) -> Courses:
        """Its courses, by how well they keep its prey ahead. Nearly ahead will do, so its speed is left open."""
        poses, costs = self._first_moves[foe.id]
        ahead = on_bow(poses, self._steady[self._prey[foe.id].id][:, : poses.shape[1]])
        by_leg = 6 * ahead + 30 * np.minimum(ahead, _NEARLY_AHEAD)
        values = by_leg[first_stop(self._view) :].sum(axis=0) * box_weight(self._view) - 4 * costs
        ends = poses[:, -1]
        values -= 20 * (hazards.outside(self._view, ends[X], ends[Y]) > 0) + hazards.overshoot(self._view, foe, ends)
        return Courses(np.arange(len(values)), self._straight_on(foe, slice(None)), values)

    def _drawn(self, courses: Courses, number: int, *about: object) -> Floats:
        """That many of them, the better the likelier."""
        choices = len(courses.values)
        luck = self._draft.draws(number * choices, *about).reshape(number, choices)
        return courses.poses[:, :, (courses.values + _SLIP * luck * luck * luck).argmax(axis=1)]

    def _guess(self, foe: Actor) -> Floats:
        """It flies straight on, bow on, or by its own best answer to the captain's fleet."""
        number, steady = self._draft.skill.guesses, self._steady[foe.id]
        if number == 1:
            return steady
        straight = round(number * _STRAIGHT_ON[foe.habit])
        bow_on = (number - straight) // 2
        heedless = straight if foe.habit == "adrift" else 0
        if heedless < number:
            self._reacting[foe.id] = np.arange(number) < number - heedless
        answers = self._alone(foe, self._steady, EXPECTED_OF_OTHERS)
        answering = self._drawn(answers, number - straight - bow_on, foe.id, "answer")
        facing = self._drawn(self._bow_on(foe), bow_on, foe.id, "bow on")
        return np.concatenate([answering, facing, np.repeat(steady, straight, axis=2)], axis=2)

    def _sketch(self, actor: Actor) -> Floats:
        if not self._draft.skill.rehearses or len(self._ours) == 1:
            return self._steady[actor.id][:, :, 0]
        few = {key: one[:, :, :_GUESSES_FOR_A_SKETCH] for key, one in self.guesses.items()}
        courses = self._alone(actor, few, self.tactics)
        return courses.poses[:, :, courses.values.argmax()]

    def _fire_on(self, actor: Actor) -> tuple[Floats, Floats]:
        """Given and taken on the course that it has in mind, by foe, leg and guess."""
        course = self._courses[actor.id][:, :, None]
        return self._exchanges[actor.id].from_now(course, self._everyone, 2 - self._view.second_half)

    def _with_its_friends(self, actor: Actor, foes: list[Actor], places: list[int]) -> Courses:
        search = CourseSearch(self._view, self._objectives, self.tactics, actor, foes, self._everyone[:, places])
        if friends := [one.id for one in self.warships if one is not actor and not one.ship.cloaked]:
            search.friends = [self._courses[key] for key in friends]
            search.drawn_off = np.maximum.reduce([self._exposure[key][places] for key in friends])
        for at, foe in enumerate(foes):
            if foe.id in self._reacting and self._prey[foe.id] is actor:
                search.reacting[at] = self._reacting[foe.id]
        return search.best(self._first_moves[actor.id], self._turns)

    def _settle(self, actor: Actor) -> ShipPlan:
        foes = nearest(actor.ship, self._theirs)
        places = [self._theirs.index(one) for one in foes]
        best = self._with_its_friends(actor, foes, places)
        slack = self._draft.skill.slack * self._draft.draws(len(best.values), actor.id)
        order = np.argsort(-(best.values + slack), kind="stable")
        self._courses[actor.id] = best.poses[:, :, order[0]]
        fire, self._exposure[actor.id] = self._fire_on(actor)
        stop = first_stop(self._view)
        given = {foe.id: fmean(fire[at, stop].tolist()) / foe.worth for at, foe in zip(places, foes, strict=True)}
        exposure = self._exposure[actor.id][:, stop].tolist()
        taken = {foe.id: fmean(fire) / actor.worth for foe, fire in zip(self._theirs, exposure, strict=True)}
        return ShipPlan(best.firsts[order].tolist(), self._courses[actor.id], given, taken)
