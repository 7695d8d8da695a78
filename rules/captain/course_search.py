"""One ship's best course from each first move, against many guesses at how its enemies will fly.

It is a beam search for every pair of a first move and a guess, all run side by side. In later turns a foe that is after
this ship steers at it, so the search cannot count on an enemy who never reacts.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.advice.objectives import exit_edges
from rules.basics.geometry import distance
from rules.captain import hazards, position_worth
from rules.captain.actors import Actor
from rules.captain.boarding import alongside, prize
from rules.captain.exchange import Exchange
from rules.captain.objective_worth import ObjectiveWorth
from rules.captain.poses import Floats, Indexes, X, Y, fly_on, on_bow, speed_of
from rules.captain.tactics import Tactics, turns_left
from rules.views.view import View

_WIDEST = 40
"""First moves that are followed up."""
_WIDTH = 2
"""Lines that are kept for each of them."""
_SHARED_FIRE = 0.7
"""The share of fire that would otherwise have fallen on a friend which a ship does not count as a cost."""
_BOARDING_TRUST = 0.9
_SCOUT, _UNARMED = 4, 0.5
"""The most best_damage of each."""
_LIKED_SPEEDS = np.array([0, 12, 3, 6], np.float32)
"""Of a foe who steers at the ship, from one guess to the next."""


class Courses(NamedTuple):
    """What follows from each first move that lasted the search."""

    firsts: Indexes
    poses: Floats
    """Under the first guess, by row, half-move and first move."""
    values: Floats


class Friends(NamedTuple):
    """The rest of the searching ship's side."""

    courses: list[Floats]
    drawn_off: Floats | None
    """The most that each foe could do to one of them instead, by foe, half-move and guess."""
    share_of_fire: float = 1
    """Where their courses are not known: how much of what could be fired at the ship is reckoned as its own cost."""


@dataclass
class Situation:
    view: View
    tactics: Tactics
    objectives: ObjectiveWorth
    foes: list[Actor]
    guesses: Floats
    """How they may fly, by row, foe, half-move and guess."""
    reacting: dict[int, NDArray[np.bool_]]
    """The foes that are after this ship, each with the guesses in which it does more than hold its course."""
    friends: Friends


class CourseSearch:
    def __init__(self, actor: Actor, situation: Situation) -> None:
        self._actor, self._situation, self._view = actor, situation, situation.view
        foes, objectives, aim = situation.foes, situation.objectives, situation.tactics.goal
        self._exits, self._exchange = exit_edges(self._view, actor.ship), Exchange(objectives, actor, foes)
        self._quarry = min(range(len(foes)), key=lambda at: self._remoteness(foes[at]), default=0)
        self._prizes = [_BOARDING_TRUST * prize(self._view, actor, foe) for foe in foes]
        # A weak ship with a price on it leaves the circles to its friends.
        precious = actor.best_damage < _SCOUT and objectives.has_a_price(actor)
        self._holds = bool(objectives.circles) and not (self._exits or precious)
        hunted = precious or (actor.best_damage < _SCOUT and any(objectives.sighting(foe, actor)[0] for foe in foes))
        self._shy = aim == "keep clear" or hunted or (actor.best_damage < _UNARMED and aim != "finish")

    def _remoteness(self, foe: Actor) -> float:
        sighting = self._situation.objectives.sighting(self._actor, foe)[0]
        return (distance(foe.ship.at, self._actor.ship.at) + 30) / (foe.worth + sighting / 10)

    def _fire(self, poses: Floats, foes: Floats, guess: Indexes, half: int) -> Floats:
        """What is given less what is taken, by half-move, line and plot."""
        friends, tactics, ship = self._situation.friends, self._situation.tactics, self._actor.ship
        given, taken = self._exchange(poses, foes)
        if self._view.field.asteroids and not half:
            clear = 1 - hazards.blocked(self._view, poses[:, None], foes)
            given, taken = given * clear, taken * clear
        if friends.drawn_off is not None:
            taken -= _SHARED_FIRE * np.minimum(taken, friends.drawn_off[:, half : half + poses.shape[1], guess, None])
        net: Floats = given.max(axis=0, initial=0)
        net += tactics.eagerness * np.minimum(net, tactics.stake)
        net -= tactics.caution * friends.share_of_fire * taken.sum(axis=0)
        net[: max(0, 2 * ship.cloak.turns - self._view.second_half - half)] = 0
        return net

    def _turn(self, start: Floats, poses: Floats, foes: Floats, guess: Indexes, half: int, turn: int) -> Floats:
        """The worth of one turn's half-moves, which begin at `half`, by line and plot."""
        situation, objectives = self._situation, self._situation.objectives
        value = self._fire(poses, foes, guess, half) - hazards.damage(self._view, self._actor, start, poses)
        if self._exits:
            value = np.where(objectives.gap_to_exit(self._exits, poses[X], poses[Y]) < 0, np.float32(1), value)
        total: Floats = value.sum(axis=0)
        for at, worth in enumerate(self._prizes):
            if worth:
                total += np.float32(worth) * alongside(poses[:, -1], foes[:, at, -1])
        if self._holds:
            total += objectives.held(poses[:, -1], objectives.shares(situation.friends.courses, half + len(value) - 1))
        if situation.foes and not (self._exits or self._shy or situation.tactics.goal == "outflank"):
            total -= position_worth.haste(poses[:, -1], foes[:, self._quarry, -1], situation.foes[self._quarry].reach)
        return total * np.float32(situation.tactics.patience**turn if turn <= turns_left(self._view) else 0)

    def _trace(self) -> Floats:
        """With no enemy in sight: a pose at rest where one last was, or else in the middle of the table."""
        view = self._view
        traces = [one.at for one in view.contacts.values() if not one.targetable] or [one.at for one in view.last_known]
        width, height = view.field.table or (0, 0)
        at = min(traces, key=lambda at: distance(at, self._actor.ship.at), default=(width / 2, height / 2))
        return np.array([*at, 0, 0, 0, 0, 0], np.float32)

    def _prospect(self, ends: Floats, foes: Floats, half: int, turn: int) -> Floats:
        """How well placed it is, at the end of that turn, for what the search does not reach."""
        situation, objectives, left = self._situation, self._situation.objectives, turns_left(self._view) - turn
        if self._exits:
            return objectives.exit_prospect(self._exits, ends)
        quarry = foes[:, self._quarry] if situation.foes else self._trace()
        if self._shy:
            value = position_worth.for_keeping_clear(self._actor, ends, quarry)
            if situation.foes:
                value += objectives.scouting_prospect(self._actor, situation.foes[self._quarry], ends, quarry)
        elif situation.tactics.goal == "wait":
            value = position_worth.for_waiting(ends, quarry)
        elif situation.tactics.goal == "snipe":
            value = position_worth.for_sniping(self._actor, ends, quarry)
        else:
            value = position_worth.for_fighting(self._actor, ends, quarry, situation.tactics.pull)
        if self._holds:
            value += objectives.holding_prospect(ends, objectives.shares(situation.friends.courses, half), left)
        value -= hazards.overshoot(self._view, self._actor, ends)
        # Past the turn limit it only breaks ties.
        return value if left > 0 else value / 100

    def _steered_at(self, at: int, starts: Floats, expected: Floats, guess: Indexes) -> Floats:
        """That foe's turn in each line: guns and bow on where it expects the ship to be."""
        foe = self._situation.foes[at]
        plots = fly_on(self._view.field, foe.ship, starts)
        ends, (given, taken) = plots[:, -1], self._exchange(expected, plots[:, None], at)
        appeal = (taken[0] - 0.3 * given[0] + 3 * on_bow(plots, expected)).sum(axis=0)
        appeal -= 0.1 * position_worth.gap_to(ends, expected[:, -1], foe.ship.thrust)
        liked = np.minimum(_LIKED_SPEEDS[guess % len(_LIKED_SPEEDS)], speed_of(starts) + 2)
        appeal -= 12 * speed_of(ends) if foe.habit == "dug in" else 0.3 * np.abs(speed_of(ends) - liked[:, None])
        appeal -= 5 * (hazards.outside(self._view, ends[X], ends[Y]) > 0)
        return plots[:, :, np.arange(len(guess)), appeal.argmax(axis=1)]

    def _foes_onward(self, ends: Floats, foes: Floats, guess: Indexes, half: int) -> Floats:
        """Their next turn in each line, by row, foe, half-move and line. They expect the ship to hold its course."""
        onward: Floats = self._situation.guesses[:, :, half : half + 2].take(guess, axis=3)
        for at, reacts in self._situation.reacting.items():
            expected = fly_on(self._view.field, self._actor.ship, ends, steady=True)
            onward[:, at] = np.where(reacts[guess], self._steered_at(at, foes[:, at], expected, guess), onward[:, at])
        return onward

    def best(self, start: Floats, firsts: Floats, costs: Floats, turns: int) -> Courses:
        """`firsts` are where each first move leads in the rest of this turn."""
        half, guess = firsts.shape[1], np.arange(self._situation.guesses.shape[3])
        guesses, foes = len(guess), self._situation.guesses[:, :, :half, :, None]
        scores = self._turn(start[:, None, None], firsts[:, :, None], foes, guess, 0, 0) - costs
        values = scores + self._prospect(firsts[:, -1, None], foes[:, :, -1], half - 1, 0)
        roots = np.argsort(-values.sum(axis=0), kind="stable")[:_WIDEST]
        scores, values = scores[:, roots].ravel(), values[:, roots].ravel()
        poses, guess = np.tile(firsts[:, :, roots], guesses), np.repeat(guess, len(roots))
        foes, pairs = foes[:, :, -1, guess, 0], len(guess)
        for turn in range(1, turns):
            half, ends = poses.shape[1], poses[:, -1]
            onward, foes = (
                fly_on(self._view.field, self._actor.ship, ends),
                self._foes_onward(ends, foes, guess, half)[..., None],
            )
            # A place to lie in wait counts in every turn, or it would put off taking it for ever.
            scores = values if self._situation.tactics.goal in ("snipe", "wait") else scores
            scores = scores[:, None] + self._turn(ends[:, :, None], onward, foes, guess, half, turn)
            values = scores + self._prospect(onward[:, -1], foes[:, :, -1], half + 1, turn)
            # It must choose without knowing which guess is right.
            by_root = values.reshape(guesses, len(roots), -1).sum(axis=0)
            ranked = np.argsort(-by_root, axis=1, kind="stable")[:, : 1 if turn == turns - 1 else _WIDTH]
            kept = np.arange(pairs).reshape(guesses, -1, 1) * by_root.shape[1] + ranked
            line, plot = np.divmod(kept.ravel(), values.shape[1])
            poses = np.concatenate([poses[:, :, line], onward[:, :, line, plot]], axis=1)
            scores, values, guess, foes = scores[line, plot], values[line, plot], guess[line], foes[:, :, -1, line, 0]
        return Courses(roots, poses[:, :, : len(roots)], values.reshape(guesses, -1).sum(axis=0) / guesses)
