"""Plans the fleet's moves: it imagines how the enemy would answer, and then answers that, one ship after another."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.basics.geometry import distance
from rules.captain import hazards
from rules.captain.course_search import Company, Courses, CourseSearch, Situation, _on_bow
from rules.captain.draft import OrderDraft
from rules.captain.errands import Errands
from rules.captain.exchange import Exchange
from rules.captain.flying import Floats, X, Y, fly_on, poses_of
from rules.captain.habits import likely_plots
from rules.captain.imagining import Actor
from rules.captain.knobs import K
from rules.captain.temper import Temper, plain, temper_of
from rules.pieces.motion import STEADY, Manoeuvre, Motion

_NEAREST = 4
"""The enemies that each ship reckons with."""
_ANSWER_GUESSES = 4
_CHANGE_ODDS = 3.0
"""What an enemy must seem to gain before it is expected to risk a mid-turn change."""


class Choices(NamedTuple):
    """A ship's first moves."""

    poses: Floats
    """By row, half-move and move. The first is what it does if it holds its course."""
    costs: Floats


class Foresight(NamedTuple):
    """For one of the captain's ships, in the rest of this turn."""

    ranked: list[int]
    """Its choices, the best first."""
    given: dict[str, float]
    """The average damage that it could do to each of its nearest enemies, in the coming half-turn."""
    taken: float


@dataclass
class _Side:
    actors: list[Actor]
    choices: dict[str, Choices]
    steady: dict[str, Floats] = field(default_factory=dict)
    """Each one's course if it never manoeuvres, by row, half-move and that one course."""


class LookAhead:
    def __init__(self, draft: OrderDraft, ours: list[Actor], theirs: list[Actor], choices: dict[str, Choices]) -> None:
        view, skill = draft.view, draft.skill
        if skill.insight == 2:
            skill = skill._replace(turns=K["turns"], guesses=K["guesses"])
        self._draft, self._view, self._skill = draft, view, skill
        self.ours, self.theirs = ours, theirs
        real = [one for one in (*ours, *self.theirs) if not one.ship.decoy]
        box = sum(one.points_a_box for one in real) / len(real) if real else 1
        self._errands = {side.name: Errands(view, side.name, box) for side in view.sides}
        self.temper = temper_of(view, ours, self.theirs, box) if skill.shrewd else plain()
        if theirs and all(one.habit == "adrift" for one in theirs) and skill.insight == 2:
            self._skill = skill._replace(turns=K["long"])
        self._ours = self._side(ours, choices)
        self._theirs = self._side(self.theirs, {one.id: self._enemy_choices(one) for one in self.theirs})
        self.courses = {key: course[:, :, 0] for key, course in self._ours.steady.items()}
        """The one that each of the captain's ships means to fly, by row and half-move."""
        self._manoeuvring: dict[str, NDArray[np.bool_]] = {}
        self.guesses = self._guess()
        """For each enemy, by row, half-move and guess."""

    def _side(self, actors: list[Actor], choices: dict[str, Choices]) -> _Side:
        side, view = _Side(actors, choices), self._view
        for actor in actors:
            course = choices[actor.id].poses[:, :, :1]
            for _ in range(1, max(K["fturns"], self._skill.turns)):
                onward = fly_on(view.movement, view.field.is_vector, actor.ship, course[:, -1], steady=True)
                course = np.concatenate([course, onward[:, :, 0]], axis=1)
            side.steady[actor.id] = course
        return side

    def _enemy_choices(self, actor: Actor) -> Choices:
        view, ship, movement = self._view, actor.ship, self._view.movement
        free = ship.in_control and self._skill.insight
        paths: list[tuple[tuple[Motion, ...], bool]]
        if view.window == "plot":
            plots = (
                movement.bold_plots(ship, ship.motion) if view.field.is_vector else movement.plots(ship, ship.motion)
            )
            plots = [STEADY, *(plot for plot in plots if free and plot != STEADY)]
            paths = [(movement.whole_move(ship.motion, plot), plot.burns) for plot in plots]
            costs = [
                60 * (actor.habit == "dug in") * min(ship.velocity + plot.accel, 1)
                if not view.field.is_vector
                else 60 * (actor.habit == "dug in") * plot.burns
                for plot in plots
            ]
        else:
            changes = [one for one in movement.bold_plots(ship, ship.motion) if free and one.effort[0] <= ship.thrust]
            moves: list[tuple[Manoeuvre, Manoeuvre]] = [(plot, STEADY) for plot in likely_plots(view, ship)]
            moves += [(moves[0][0], change) for change in changes if change != STEADY and abs(change.turn) < 2]
            paths = [((movement.second_half(ship.motion, *move),), move[1].burns) for move in moves]
            costs = [(_CHANGE_ODDS + 60 * (actor.habit == "dug in")) * (change != STEADY) for _, change in moves]
        return Choices(poses_of(paths, view.field.is_vector), np.array(costs, np.float32))

    def _nearest(self, actor: Actor, others: list[Actor]) -> list[Actor]:
        return sorted(others, key=lambda other: distance(other.ship.at, actor.ship.at))[:_NEAREST]

    def _search(self, actor: Actor, choices: Choices, situation: Situation, width: int) -> Courses:
        start = poses_of([([actor.ship.motion], False)], self._view.field.is_vector)[:, 0, 0]
        return CourseSearch(actor, situation).best(
            start,
            *choices,
            self._skill.turns if situation.view.viewer == actor.ship.side else max(K["fturns"], self._skill.turns),
            width,
        )

    def _answers(
        self, side: _Side, foes: list[Actor], guesses: dict[str, Floats], temper: Temper
    ) -> dict[str, Courses]:
        """What each ship of the side would do for itself."""
        found = {}
        for actor in side.actors:
            near = self._nearest(actor, foes)
            share = 1 / max(1, min(len(near), len(side.actors))) ** 0.5
            errands = self._errands[actor.ship.side]
            situation = Situation(
                self._view, temper, errands, near, self._stacked(near, guesses), {}, Company([], None, share)
            )
            found[actor.id] = self._search(actor, side.choices[actor.id], situation, 2)
        return found

    def _direct(self) -> dict[str, Courses]:
        """How each enemy would fly if it simply kept its bow on our nearest ship."""
        found, view = {}, self._view
        for actor in self.theirs:
            choices, target = (
                self._theirs.choices[actor.id],
                self._ours.steady[self._nearest(actor, self._ours.actors)[0].id],
            )
            poses = choices.poses
            values = (
                6 * _on_bow(poses, target[:, : poses.shape[1]]).sum(axis=0)
                - 4 * choices.costs
                - 20 * (hazards.outside(view, poses[X, -1], poses[Y, -1]) > 0)
                - hazards.overshoot(view, actor, poses[:, -1])
            )
            values += 30 * (np.minimum(_on_bow(poses, target[:, : poses.shape[1]]), 0.96).sum(axis=0))
            for _ in range(1, max(K["fturns"], self._skill.turns)):
                poses = np.concatenate(
                    [poses, fly_on(view.movement, view.field.is_vector, actor.ship, poses[:, -1], steady=True)[..., 0]],
                    axis=1,
                )
            found[actor.id] = Courses(np.arange(len(values)), poses, values)
        return found

    def _drawn(self, courses: Courses, number: int, *about: object) -> Floats:
        """That many of them, the better the likelier."""
        luck = self._draft.whims(number * len(courses.values), *about).reshape(number, len(courses.values))
        picks = (courses.values + K["temp"] * luck * luck * luck).argmax(axis=1)
        return courses.poses[:, :, picks]

    def _guess(self) -> dict[str, Floats]:
        ours, theirs, number = self._ours, self._theirs, self._skill.guesses
        if not (self._skill.insight and ours.actors and theirs.actors):
            return theirs.steady
        answers, direct, guesses = self._answers(theirs, ours.actors, ours.steady, plain()), self._direct(), {}
        for actor in theirs.actors:
            steady = round(number * {"adrift": K["adrift"], "dug in": 0.1, "steering": K["steady"]}[actor.habit])
            simple = round((number - steady) * K["direct"])
            self._manoeuvring[actor.id] = np.arange(number) < (number - steady * (actor.habit == "adrift")) * K["react"]
            kinds = [
                self._drawn(answers[actor.id], number - steady - simple, actor.id, "answer"),
                self._drawn(direct[actor.id], simple, actor.id, "direct"),
                np.repeat(theirs.steady[actor.id], steady, axis=2),
            ]
            guesses[actor.id] = np.concatenate(kinds, axis=2)
        if self._skill.insight > 1 and len(ours.actors) > 1 and K["first"]:
            obvious = self._answers(
                ours, theirs.actors, {key: one[:, :, :3] for key, one in guesses.items()}, self.temper
            )
            self.courses = {key: one.poses[:, :, one.values.argmax()] for key, one in obvious.items()}
        return guesses

    def _stacked(self, actors: list[Actor], guesses: dict[str, Floats]) -> Floats:
        """By row, actor, half-move and guess."""
        if not actors:
            return np.zeros((7, 0, 2 * self._skill.turns, 1), np.float32)
        return np.stack([guesses[actor.id] for actor in actors], axis=1)

    def plan(self) -> dict[str, Foresight]:
        """The heaviest ships choose first. Each counts as its own only the fire that it would not draw off a friend."""
        errands, actors = self._errands[self._view.viewer], self._ours.actors
        everyone = self._stacked(self.theirs, self.guesses)
        exchanges = {one.id: Exchange(errands, one, self.theirs) for one in actors}
        prey = {foe.id: self._nearest(foe, actors)[0] for foe in self.theirs if foe.id in self._manoeuvring}

        def fire_on(key: str) -> tuple[Floats, Floats]:
            course = self.courses[key][:, :, None]
            return exchanges[key](course, everyone[:, :, : course.shape[1]])

        exposure = {key: fire_on(key)[1] for key in exchanges}
        found = {}
        for actor in sorted(actors, key=lambda one: -one.punch):
            near = self._nearest(actor, self.theirs)
            places = [self.theirs.index(one) for one in near]
            friends = [one.id for one in actors if one is not actor and not one.ship.decoy and not one.ship.cloaked]
            drawn_off = np.maximum.reduce([exposure[key][places] for key in friends]) if friends else None
            company = Company([self.courses[key] for key in friends], drawn_off)
            reacting = {
                at: self._manoeuvring[foe.id]
                for at, foe in enumerate(near)
                if prey.get(foe.id) is actor or (K["allreact"] and foe.id in prey and at == 0)
            }
            situation = Situation(self._view, self.temper, errands, near, everyone[:, places], reacting, company)
            best = self._search(actor, self._ours.choices[actor.id], situation, K["width"])
            whims = self._skill.whim * self._draft.whims(len(best.values), actor.id)
            order = np.argsort(-(best.values + whims), kind="stable")
            self.courses[actor.id] = best.poses[:, :, order[0]]
            fire, exposure[actor.id] = fire_on(actor.id)
            given = {self.theirs[at].id: fmean(fire[at, 0].tolist()) / self.theirs[at].worth for at in places}
            taken = sum(map(fmean, exposure[actor.id][:, 0].tolist())) / actor.worth
            found[actor.id] = Foresight(best.firsts[order].tolist(), given, taken)
        return found
