"""One ship's best course from each first move, against many guesses at how its enemies will fly.

It is a beam search for every pair of a first move and a guess, all run side by side. In later turns a foe that is after
this ship steers at it, so the search cannot count on an enemy who never reacts.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.basics.geometry import distance
from rules.captain import hazards, pose_worth
from rules.captain.actors import Actor
from rules.captain.firepower import TABLE, facing, firepower, lines_between, within
from rules.captain.hooks import features
from rules.captain.legs import box_weight, first_stop
from rules.captain.pose_worth import ObjectiveWorth
from rules.captain.poses import Floats, Indexes, X, Y, fly_on, on_bow, poses_of, speed_of
from rules.captain.tactics import Tactics, turns_left
from rules.views.objectives import exit_edges
from rules.views.view import View

_WIDEST = 40
"""First moves that are followed up."""
_WIDTH = 2
"""Lines that are kept for each of them."""
_SHARED_FIRE = 0.7
"""The share of fire that would otherwise have fallen on a friend which a ship does not count as a cost."""
_OVERKILL = 4
_SCOUT, _UNARMED = 4, 0.5
"""The most best_damage of each."""
_LIKED_SPEEDS = np.array([0, 12, 3, 6], np.float32)
"""Of a foe who steers at the ship, from one guess to the next."""


class FirstMoves(NamedTuple):
    poses: Floats
    """By row, leg and move. The first is what it does with no order."""
    costs: Floats


class Courses(NamedTuple):
    """What follows from each first move that lasted the search."""

    firsts: Indexes
    poses: Floats
    """Under the first guess, by row, leg and first move."""
    values: Floats


def _table(objectives: ObjectiveWorth, shooter: Actor, target: Actor) -> Floats:
    if target.id not in shooter.tables:
        damage = np.minimum(firepower(shooter.armament, target.protection), target.toughness + _OVERKILL)
        worth, reach = objectives.sighting(shooter, target)
        shooter.tables[target.id] = damage * np.float32(target.worth) + np.float32(worth) * within(reach)
    return shooter.tables[target.id]


class Exchange:
    """What one ship and its foes can do to each other."""

    def __init__(self, objectives: ObjectiveWorth, actor: Actor, foes: list[Actor]) -> None:
        self._given = np.array([_table(objectives, actor, foe) for foe in foes], np.float32).ravel()
        self._taken = np.array([_table(objectives, foe, actor) for foe in foes], np.float32).ravel()
        self._may_fire = actor.may_fire
        self._silent = [at for at, foe in enumerate(foes) if not foe.may_fire and foe.reach]

    def __call__(self, poses: Floats, foes: Floats, first_foe: int = 0) -> tuple[Floats, Floats]:
        """Given and taken. After their rows, `foes` has one more axis than `poses`, and the rest broadcast."""
        each_foe = first_foe + np.arange(foes.shape[1], dtype=np.int32)
        tables = each_foe.reshape(-1, *[1] * (poses.ndim - 1)) * TABLE
        lines = lines_between(poses, foes)
        given = self._given.take(lines + facing(poses) + tables)
        return given, self._taken.take(lines + (facing(foes, backwards=True) + tables))

    def from_now(self, poses: Floats, foes: Floats, halves_left: int) -> tuple[Floats, Floats]:
        """The same, for courses that begin with the rest of this turn, in which some ships have given up their fire."""
        given, taken = self(poses, foes)
        taken[self._silent, :halves_left] = 0
        given[:, : 0 if self._may_fire else halves_left] = 0
        return given, taken


@dataclass
class CourseSearch:
    view: View
    objectives: ObjectiveWorth
    tactics: Tactics
    actor: Actor
    foes: list[Actor]
    guesses: Floats
    """How they may fly, by row, foe, leg and guess."""
    reacting: dict[int, NDArray[np.bool_]] = field(default_factory=dict)
    """The foes that are after this ship, each with the guesses in which it does more than hold its course."""
    friends: list[Floats] = field(default_factory=list)
    """The courses of the rest of its side."""
    drawn_off: Floats | None = None
    """The most that each foe could do to one of those instead, by foe, leg and guess."""
    share_of_fire: float = 1
    """Where their courses are not known: how much of what could be fired at the ship is reckoned as its own cost."""

    def __post_init__(self) -> None:
        actor, foes, objectives, goal = self.actor, self.foes, self.objectives, self.tactics.goal
        self._exits = exit_edges(self.view, actor.ship)
        self._exchange = Exchange(objectives, actor, foes)
        self._quarry = min(range(len(foes)), key=lambda at: self._remoteness(foes[at]), default=0)
        prizes = ((at, feature.prize(self.view, actor, foe)) for feature in features() for at, foe in enumerate(foes))
        self._prizes = [(at, prize) for at, prize in prizes if prize]
        weak = actor.best_damage < _SCOUT
        # A weak ship with a price on it leaves the circles to its friends.
        precious = weak and objectives.has_a_price(actor)
        self._holds = bool(objectives.circles) and not (self._exits or precious)
        hunted = precious or (weak and any(objectives.sighting(foe, actor)[0] for foe in foes))
        self._shy = goal == "keep clear" or hunted or (actor.best_damage < _UNARMED and goal != "finish")

    def _remoteness(self, foe: Actor) -> float:
        sighting, _ = self.objectives.sighting(self.actor, foe)
        return (distance(foe.ship.at, self.actor.ship.at) + 30) / (foe.worth + sighting / 10)

    def _fire(self, poses: Floats, foes: Floats, guess: Indexes, half: int) -> Floats:
        """What is given less what is taken, by leg, line and plot."""
        given, taken = self._exchange(poses, foes) if half else self._exchange.from_now(poses, foes, poses.shape[1])
        if self.view.field.asteroids and not half:
            clear = 1 - hazards.blocked(self.view, poses[:, None], foes)
            given, taken = given * clear, taken * clear
        if self.drawn_off is not None:
            taken -= _SHARED_FIRE * np.minimum(taken, self.drawn_off[:, half : half + poses.shape[1], guess, None])
        net = given.max(axis=0, initial=0) * box_weight(self.view)
        net += self.tactics.eagerness * np.minimum(net, self.tactics.stake)
        net -= self.tactics.caution * self.share_of_fire * box_weight(self.view) * taken.sum(axis=0)
        halves_cloaked = 2 * self.actor.ship.cloak.turns - self.view.second_half - half
        net[: max(first_stop(self.view), halves_cloaked)] = 0
        return net

    def _turn(self, start: Floats, poses: Floats, foes: Floats, guess: Indexes, half: int, turn: int) -> Floats:
        """The worth of one turn's legs, which begin at `half`, by line and plot."""
        objectives, ends = self.objectives, poses[:, -1]
        value = self._fire(poses, foes, guess, half) - hazards.damage(self.view, self.actor, start, poses, turn)
        if self._exits:
            value = np.where(objectives.gap_to_exit(self._exits, poses[X], poses[Y]) < 0, np.float32(1), value)
        total = value.sum(axis=0)
        for at, prize in self._prizes:
            total += box_weight(self.view) * prize(ends, foes[:, at, -1])
        if self._holds:
            total += sum(circle.held(ends) for circle in objectives.circles_left(self.friends, half + len(value) - 1))
        if self.foes and not (self._exits or self._shy or self.tactics.goal == "outflank"):
            total -= pose_worth.haste(ends, foes[:, self._quarry, -1], self.foes[self._quarry].reach)
        return total * np.float32(self.tactics.patience**turn if turn <= turns_left(self.view) else 0)

    def _trace(self) -> Floats:
        """With no enemy in sight: a pose at rest where one last was, or else in the middle of the table."""
        view = self.view
        traces = [one.at for one in view.contacts.values() if not one.targetable] or [one.at for one in view.last_known]
        width, height = view.field.table or (0, 0)
        at = min(traces, key=lambda at: distance(at, self.actor.ship.at), default=(width / 2, height / 2))
        return np.array([*at, 0, 0, 0, 0, 0], np.float32)

    def _prospect(self, ends: Floats, foes: Floats, half: int, turn: int) -> Floats:
        """How well placed it is, at the end of that turn, for what the search does not reach."""
        objectives, left = self.objectives, turns_left(self.view) - turn
        if self._exits:
            return objectives.exit_prospect(self._exits, ends)
        quarry = foes[:, self._quarry] if self.foes else self._trace()
        if self._shy:
            value = pose_worth.for_keeping_clear(self.actor, ends, quarry)
            if self.foes:
                value += objectives.scouting_prospect(self.actor, self.foes[self._quarry], ends, quarry)
        elif self.tactics.goal == "wait":
            value = pose_worth.for_waiting(ends, quarry)
        elif self.tactics.goal == "snipe":
            value = pose_worth.for_sniping(self.actor, ends, quarry)
        else:
            value = pose_worth.for_fighting(self.actor, ends, quarry, self.tactics.pull)
        if self._holds and left:
            value += np.maximum.reduce([one.prospect(ends) for one in objectives.circles_left(self.friends, half)])
        value -= hazards.overshoot(self.view, self.actor, ends)
        # Past the turn limit it only breaks ties.
        return value if left > 0 else value / 100

    def _steered_at(self, at: int, starts: Floats, expected: Floats, guess: Indexes) -> Floats:
        """That foe's turn in each line: guns and bow on where it expects the ship to be."""
        foe = self.foes[at]
        plots = fly_on(self.view.field, foe.ship, starts)
        ends = plots[:, -1]
        given, taken = self._exchange(expected, plots[:, None], at)
        by_leg = taken[0] - 0.3 * given[0] + 3 * on_bow(plots, expected)
        appeal = by_leg[first_stop(self.view) :].sum(axis=0) * box_weight(self.view)
        appeal -= 0.1 * pose_worth.gap_to(ends, expected[:, -1], foe.ship.thrust)
        liked = np.minimum(_LIKED_SPEEDS[guess % len(_LIKED_SPEEDS)], speed_of(starts) + 2)
        appeal -= 12 * speed_of(ends) if foe.habit == "dug in" else 0.3 * np.abs(speed_of(ends) - liked[:, None])
        appeal -= 5 * (hazards.outside(self.view, ends[X], ends[Y]) > 0)
        return plots[:, :, np.arange(len(guess)), appeal.argmax(axis=1)]

    def _foes_onward(self, ends: Floats, foes: Floats, guess: Indexes, half: int) -> Floats:
        """Their next turn in each line, by row, foe, leg and line. They expect the ship to hold its course."""
        onward = self.guesses[:, :, half : half + 2].take(guess, axis=3)
        for at, reacts in self.reacting.items():
            expected = fly_on(self.view.field, self.actor.ship, ends, steady=True)
            onward[:, at] = np.where(reacts[guess], self._steered_at(at, foes[:, at], expected, guess), onward[:, at])
        return onward

    def best(self, first_moves: FirstMoves, turns: int) -> Courses:
        firsts, costs = first_moves
        start = poses_of([([self.actor.ship.motion], False)], self.view.field.is_vector)
        half, guesses = firsts.shape[1], self.guesses.shape[3]
        foes = self.guesses[:, :, :half, :, None]
        # A score is what a line has earned so far, and its value adds its prospects.
        scores = self._turn(start, firsts[:, :, None], foes, np.arange(guesses), 0, 0) - costs
        values = scores + self._prospect(firsts[:, -1, None], foes[:, :, -1], half - 1, 0)
        roots = np.argsort(-values.sum(axis=0), kind="stable")[:_WIDEST]
        # From here on there is a line for each pair of a guess and a root, and then `_WIDTH` of them.
        scores, values = scores[:, roots].ravel(), values[:, roots].ravel()
        poses = np.tile(firsts[:, :, roots], guesses)
        guess = np.repeat(np.arange(guesses), len(roots))
        pairs = np.arange(len(guess)).reshape(guesses, -1, 1)
        foes = foes[:, :, -1, guess, 0]
        for turn in range(1, turns):
            half, ends = poses.shape[1], poses[:, -1]
            onward = fly_on(self.view.field, self.actor.ship, ends)
            foes = self._foes_onward(ends, foes, guess, half)[..., None]
            # A place to lie in wait counts in every turn, or it would put off taking it for ever.
            scores = values if self.tactics.goal in ("snipe", "wait") else scores
            scores = scores[:, None] + self._turn(ends[:, :, None], onward, foes, guess, half, turn)
            values = scores + self._prospect(onward[:, -1], foes[:, :, -1], half + 1, turn)
            # It must choose without knowing which guess is right.
            by_root = values.reshape(guesses, len(roots), -1).sum(axis=0)
            ranked = np.argsort(-by_root, axis=1, kind="stable")[:, : 1 if turn == turns - 1 else _WIDTH]
            kept = pairs * by_root.shape[1] + ranked
            line, plot = np.divmod(kept.ravel(), values.shape[1])
            poses = np.concatenate([poses[:, :, line], onward[:, :, line, plot]], axis=1)
            scores, values = scores[line, plot], values[line, plot]
            guess, foes = guess[line], foes[:, :, -1, line, 0]
        return Courses(roots, poses[:, :, : len(roots)], values.reshape(guesses, -1).sum(axis=0) / guesses)
