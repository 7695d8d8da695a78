"""Plans the fleet's moves against its guesses at the enemy's, one ship after another."""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from rules.basics.geometry import distance
from rules.captain.actors import Actor
from rules.captain.course_search import Friends, Situation
from rules.captain.draft import OrderDraft
from rules.captain.exchange import Exchange
from rules.captain.guesses import enemy_choices, guess
from rules.captain.poses import Floats
from rules.captain.searches import FirstMoves, Searches, nearest
from rules.captain.tactics import STEADY_FIGHT, tactics_for

_TURNS = 2
"""Against an enemy who manoeuvres, looking further plays worse, except to bring a slow ship into the fight."""
_SLUGGISH, _IN_THE_FIGHT = 2, 50
_GUESSES_FOR_A_SKETCH = 3


class ShipPlan(NamedTuple):
    """For one of the captain's ships."""

    ranked: list[int]
    """Its choices, the best first."""
    course: Floats
    """By row and half-move."""
    given: dict[str, float]
    """The average damage that it could do to each of its nearest enemies, in the coming half-turn."""
    taken: dict[str, float]
    """And what each could do to it."""


class FleetPlan:
    """It needs a ship of its own."""

    def __init__(
        self, draft: OrderDraft, ours: list[Actor], theirs: list[Actor], choices: dict[str, FirstMoves]
    ) -> None:
        view, skill = draft.view, draft.skill
        self._draft, self.ours, self.theirs = draft, ours, theirs
        box = fmean(one.points_a_box for one in (*ours, *theirs))
        self.tactics = tactics_for(view, ours, theirs, box) if skill.shrewd else STEADY_FIGHT
        sluggish = skill.rehearses and any(0 < one.ship.design.thrust <= _SLUGGISH for one in ours)
        closing = not any(distance(one.ship.at, foe.ship.at) < _IN_THE_FIGHT for one in ours for foe in theirs)
        turns = skill.long_view if self.tactics.goal == "outflank" else _TURNS + (sluggish and closing)
        choices = choices | {one.id: enemy_choices(view, one) for one in theirs}
        self._searches = Searches(view, [*ours, *theirs], choices, turns, box)
        guesses = {one.id: guess(draft, self._searches, one, len(theirs) - 1, ours) for one in theirs}
        self.guesses = {key: one.poses for key, one in guesses.items()}
        """For each enemy, by row, half-move and guess."""
        self._reacting = {key: one.reacting for key, one in guesses.items() if one.reacting.any()}
        self._prey = {foe.id: nearest(foe, ours)[0] for foe in theirs}
        self._everyone = self._searches.stacked(theirs, self.guesses)
        self._objectives = self._searches.objectives
        self._exchanges = {one.id: Exchange(self._objectives, one, theirs) for one in ours}
        self._courses = {one.id: self._sketch(one) for one in ours}
        self._exposure = {one.id: self._fire_on(one)[1] for one in ours}
        # The heaviest choose first, and the rest fit in with them.
        self.ships = {one.id: self._settle(one) for one in sorted(ours, key=lambda one: -one.best_damage)}

    def _sketch(self, actor: Actor) -> Floats:
        if not self._draft.skill.rehearses or len(self.ours) == 1:
            return self._searches.steady[actor.id][:, :, 0]
        few = {key: one[:, :, :_GUESSES_FOR_A_SKETCH] for key, one in self.guesses.items()}
        courses = self._searches.alone(actor, len(self.ours) - 1, self.theirs, few, self.tactics)
        return courses.poses[:, :, courses.values.argmax()]

    def _fire_on(self, actor: Actor) -> tuple[Floats, Floats]:
        """Given and taken on the course that it has in mind, by foe, half-move and guess."""
        return self._exchanges[actor.id](self._courses[actor.id][:, :, None], self._everyone)

    def _situation(self, actor: Actor, near: list[Actor], places: list[int]) -> Situation:
        others = [one.id for one in self.ours if one is not actor and not (one.ship.decoy or one.ship.cloaked)]
        drawn_off = np.maximum.reduce([self._exposure[key][places] for key in others]) if others else None
        friends = Friends([self._courses[key] for key in others], drawn_off)
        reacting = {
            at: self._reacting[foe.id]
            for at, foe in enumerate(near)
            if foe.id in self._reacting and self._prey[foe.id] is actor
        }
        return Situation(
            self._draft.view, self.tactics, self._objectives, near, self._everyone[:, places], reacting, friends
        )

    def _settle(self, actor: Actor) -> ShipPlan:
        near = nearest(actor, self.theirs)
        places = [self.theirs.index(one) for one in near]
        best = self._searches.search(actor, self._situation(actor, near, places))
        draws = self._draft.skill.slack * self._draft.draws(len(best.values), actor.id)
        order = np.argsort(-(best.values + draws), kind="stable")
        self._courses[actor.id] = best.poses[:, :, order[0]]
        fire, self._exposure[actor.id] = self._fire_on(actor)
        given = {foe.id: fmean(fire[at, 0].tolist()) / foe.worth for at, foe in zip(places, near, strict=True)}
        exposure = self._exposure[actor.id][:, 0].tolist()
        taken = {foe.id: fmean(fire) / actor.worth for foe, fire in zip(self.theirs, exposure, strict=True)}
        return ShipPlan(best.firsts[order].tolist(), self._courses[actor.id], given, taken)
