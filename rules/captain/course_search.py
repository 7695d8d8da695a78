"""One ship's best course from each first move, against many guesses at how its enemies will fly.

It is a beam search for every pair of a first move and a guess, all run side by side. In later turns a foe that is after
this ship steers at it, so the search cannot count on an enemy who never reacts.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.basics.geometry import distance
from rules.captain import hazards
from rules.captain.boarding import alongside, prize
from rules.captain.errands import Errands
from rules.captain.exchange import Exchange
from rules.captain.flying import AHEAD, HEADING, VX, VY, Floats, Indexes, X, Y, fly_on, length_of
from rules.captain.imagining import Actor
from rules.captain.knobs import K
from rules.captain.temper import Temper, turns_left
from rules.views.view import View

_WIDEST = 24
"""First moves that are followed up."""
_STAND_OFF = 50
_SPEEDS = np.array([0, 12, 3, 6], np.float32)


class Courses(NamedTuple):
    """What follows from each first move that lasted the search."""

    firsts: Indexes
    poses: Floats
    """Under the first guess, by row, half-move and first move."""
    values: Floats


class Company(NamedTuple):
    """The rest of the searching ship's side."""

    courses: list[Floats]
    drawn_off: Floats | None
    """The most that each foe could do to one of them instead, by foe, half-move and guess."""
    share_of_fire: float = 1
    """Where their courses are not known: how much of what could be fired at the ship is reckoned as its own cost."""


@dataclass
class Situation:
    view: View
    temper: Temper
    errands: Errands
    foes: list[Actor]
    guesses: Floats
    """How they may fly, by row, foe, half-move and guess."""
    reacting: dict[int, NDArray[np.bool_]]
    """The foes that are after this ship, each with the guesses in which it does more than hold its course."""
    company: Company


def _on_bow(poses: Floats, target: Floats) -> Floats:
    """1 with the target dead ahead, and -1 with it dead astern."""
    bow = AHEAD.take(poses[HEADING].astype(np.intp), axis=1)
    across, along = target[X] - poses[X], target[Y] - poses[Y]
    cosine: Floats = (bow[0] * across + bow[1] * along) / np.maximum(length_of(across, along), 1)
    return cosine


def _gap(poses: Floats, target: Floats, thrust: float) -> Floats:
    """Partly what it is now, and partly what it would be once the ship had matched the target's velocity."""
    across, along = target[X] - poses[X], target[Y] - poses[Y]
    run, rise = target[VX] - poses[VX], target[VY] - poses[VY]
    turns = length_of(run, rise) / (2 * max(1.0, thrust))
    return (1 - K["match"]) * length_of(across, along) + K["match"] * length_of(
        across + run * turns, along + rise * turns
    )


class CourseSearch:
    def __init__(self, actor: Actor, situation: Situation) -> None:
        self._actor, self._situation, self._view = actor, situation, situation.view
        self._exits = situation.errands.exits(actor)
        foes = situation.foes
        self._exchange = Exchange(situation.errands, actor, foes)
        self._quarry = min(range(len(foes)), key=lambda at: self._lure(foes[at]), default=0)
        self._prizes = [
            K["board"] * prize(self._view, actor, foe) - K["boarded"] * prize(self._view, foe, actor) for foe in foes
        ]
        hunted = any(situation.errands.sighting(foe, actor)[0] for foe in foes) and actor.punch < 4
        self._shy = situation.temper.keeps_clear or hunted or (actor.punch < 0.5 and situation.temper.caution > 0.7)

    def _lure(self, foe: Actor) -> float:
        sighting = self._situation.errands.sighting(self._actor, foe)[0]
        return (distance(foe.ship.at, self._actor.ship.at) + 30) / (foe.worth + sighting / 10)

    def _fire(self, poses: Floats, foes: Floats, guess: Indexes, half: int) -> Floats:
        """What is given less what is taken, by half-move, line and plot."""
        company, temper, ship = self._situation.company, self._situation.temper, self._actor.ship
        given, taken = self._exchange(poses, foes)
        if self._view.field.asteroids and not half:
            clear = 1 - hazards.blocked(self._view, poses[:, None], foes)
            given, taken = given * clear, taken * clear
        if company.drawn_off is not None:
            taken -= K["cover"] * np.minimum(taken, company.drawn_off[:, half : half + poses.shape[1], guess, None])
        net: Floats = given.max(axis=0, initial=0)
        net += K["deager" if temper.sniping else "eager"] * np.minimum(net, temper.stake)
        net -= temper.caution * company.share_of_fire * taken.sum(axis=0)
        net[: max(0, 2 * ship.cloak.turns - self._view.second_half - half)] = 0
        return net

    def _turn(self, start: Floats, poses: Floats, foes: Floats, guess: Indexes, half: int, turn: int) -> Floats:
        """The worth of one turn's half-moves, which begin at `half`, by line and plot."""
        errands, situation_patience = self._situation.errands, self._situation.temper.patience
        value = self._fire(poses, foes, guess, half) - hazards.harm(self._view, self._actor, start, poses)
        if self._exits:
            value = np.where(errands.gap_to_exit(self._exits, poses[X], poses[Y]) < 0, np.float32(1), value)
        total: Floats = value.sum(axis=0)
        for at, worth in enumerate(self._prizes):
            if worth:
                total += np.float32(worth) * alongside(poses[:, -1], foes[:, at, -1])
        if errands.circles and not self._exits:
            total += errands.held(poses[:, -1], errands.shares(self._situation.company.courses, half + len(value) - 1))
        if self._situation.foes and not self._exits and not self._shy:
            total -= self._haste(poses[:, -1], foes[:, self._quarry, -1])
        return total * np.float32(situation_patience**turn if turn <= turns_left(self._view) else 0)

    def _haste(self, ends: Floats, quarry: Floats) -> Floats:
        """For coming on so fast that it could not choose its range."""
        gap = length_of(quarry[X] - ends[X], quarry[Y] - ends[Y])
        allowed = (
            K["cruise"]
            + gap / 10
            + np.maximum(gap - self._situation.foes[self._quarry].reach, 0) / K["slope"]
            + (K["chase"] + K["meet"] * _on_bow(quarry, ends)) * length_of(quarry[VX], quarry[VY])
        )
        return K["haste"] * np.maximum(length_of(ends[VX], ends[VY]) - allowed, 0)

    def _trace(self) -> Floats:
        """With no enemy in sight: a pose at rest where one last was, or else in the middle of the table."""
        view = self._view
        traces = [one.at for one in view.contacts.values() if not one.targetable] or [one.at for one in view.last_known]
        width, height = view.field.table or (0, 0)
        at = min(traces, key=lambda at: distance(at, self._actor.ship.at), default=(width / 2, height / 2))
        return np.array([*at, 0, 0, 0, 0, 0], np.float32)

    def _perch(self, ends: Floats, quarry: Floats) -> Floats:
        beyond = length_of(quarry[X] - ends[X], quarry[Y] - ends[Y]) - self._actor.reach + K["rim"]
        short, deep = np.maximum(beyond, 0), np.clip(-beyond, 0, 4)
        bearing = np.abs(_on_bow(ends, quarry) - np.minimum(0.15 + short / 6, 1))
        haste = np.maximum(length_of(ends[VX], ends[VY]) - short / 1.5, 0)
        return -K["dpull"] * short - K["deep"] * deep - K["abeam"] * bearing - K["dhaste"] * haste

    def _prospect(self, ends: Floats, foes: Floats, half: int, turn: int) -> Floats:
        """How well placed it is, at the end of that turn, for what the search does not reach."""
        situation, errands, left = self._situation, self._situation.errands, turns_left(self._view) - turn
        if self._exits:
            return errands.exit_prospect(self._exits, ends)
        quarry = foes[:, self._quarry] if situation.foes else self._trace()
        gap = _gap(ends, quarry, self._actor.ship.thrust * K["brake"])
        if self._shy:
            value = K["shy"] * np.minimum(gap, _STAND_OFF)
        elif situation.temper.sniping:
            value = self._perch(ends, quarry)
        else:
            facing = K["face"] * _on_bow(ends, quarry) - K["fear"] * _on_bow(quarry, ends)
            value = facing / 2 - situation.temper.pull * np.maximum(gap - K["want"], 0)
        if errands.circles:
            value += errands.holding_prospect(ends, errands.shares(situation.company.courses, half), left)
        prospect: Floats = (value - hazards.overshoot(self._view, self._actor, ends)) * np.float32(
            1 if left > 0 else 0.01
        )
        return prospect

    def _fly_on(self, actor: Actor, starts: Floats, steady: bool = False) -> Floats:
        return fly_on(self._view.movement, self._view.field.is_vector, actor.ship, starts, steady)

    def _foes_onward(self, ends: Floats, foes: Floats, guess: Indexes, half: int) -> Floats:
        """Their next turn in each line, by row, foe, half-move and line. They expect the ship to hold its course."""
        situation = self._situation
        onward = situation.guesses[:, :, half : half + 2].take(guess, axis=3)
        expected = self._fly_on(self._actor, ends, steady=True) if situation.reacting else ends
        for at, reacts in situation.reacting.items():
            foe = situation.foes[at]
            plots = self._fly_on(foe, foes[:, at])
            given, taken = self._exchange(expected, plots[:, None], at)
            appeal = (taken[0] - K["fcaut"] * given[0] + K["fface"] * _on_bow(plots, expected)).sum(axis=0)
            appeal -= 0.1 * _gap(plots[:, -1], expected[:, -1], foe.ship.thrust)
            appeal -= K["fspeed"] * np.abs(
                length_of(plots[VX, -1], plots[VY, -1])
                - np.minimum(_SPEEDS[guess % 4], length_of(foes[VX, at], foes[VY, at]) + 2)[:, None]
            )
            appeal -= 12 * (foe.habit == "dug in") * length_of(plots[VX, -1], plots[VY, -1])
            appeal -= 5 * (hazards.outside(self._view, plots[X, -1], plots[Y, -1]) > 0)
            chosen = plots[:, :, np.arange(len(guess)), appeal.argmax(axis=1)]
            onward[:, at] = np.where(reacts[guess], chosen, onward[:, at])
        return onward

    def best(self, start: Floats, firsts: Floats, costs: Floats, turns: int, width: int) -> Courses:
        """`firsts` are where each first move leads in the rest of this turn. `width` lines are kept for each pair."""
        half, guess = firsts.shape[1], np.arange(self._situation.guesses.shape[3])
        guesses, foes = len(guess), self._situation.guesses[:, :, :half, :, None]
        scores = self._turn(start[:, None, None], firsts[:, :, None], foes, guess, 0, 0) - costs
        values = scores + self._prospect(firsts[:, -1, None], foes[:, :, -1], half - 1, 0)
        roots = np.argsort(-values.sum(axis=0), kind="stable")[:_WIDEST]
        scores, values = scores[:, roots].ravel(), values[:, roots].ravel()
        prompt = K["dprompt" if self._situation.temper.sniping else "prompt"]
        poses, guess = np.tile(firsts[:, :, roots], guesses), np.repeat(guess, len(roots))
        foes, pairs = foes[:, :, -1, guess, 0], len(guess)
        for turn in range(1, turns):
            half, ends = poses.shape[1], poses[:, -1]
            onward, foes = self._fly_on(self._actor, ends), self._foes_onward(ends, foes, guess, half)[..., None]
            scores = scores + prompt * (values - scores)
            scores = scores[:, None] + self._turn(ends[:, :, None], onward, foes, guess, half, turn)
            values = scores + self._prospect(onward[:, -1], foes[:, :, -1], half + 1, turn)
            # It must choose without knowing which guess is right.
            by_root = values.reshape(guesses, len(roots), -1).sum(axis=0)
            ranked = np.argsort(-by_root, axis=1, kind="stable")[:, : 1 if turn == turns - 1 else width]
            kept = np.arange(pairs).reshape(guesses, -1, 1) * by_root.shape[1] + ranked
            line, plot = np.divmod(kept.ravel(), values.shape[1])
            poses = np.concatenate([poses[:, :, line], onward[:, :, line, plot]], axis=1)
            scores, values, guess, foes = scores[line, plot], values[line, plot], guess[line], foes[:, :, -1, line, 0]
        return Courses(roots, poses[:, :, : len(roots)], values.reshape(guesses, -1).sum(axis=0) / guesses)
