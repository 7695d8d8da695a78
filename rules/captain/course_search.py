"""One ship's best course from each first move, against many guesses at how its enemies will fly."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from rules.basics.geometry import Point, distance
from rules.captain import hazards
from rules.captain.errands import Errands
from rules.captain.firepower import TABLE, cells, facing, firepower, lines_between, within
from rules.captain.flying import AHEAD, HEADING, VX, VY, Floats, Indexes, X, Y, fly_on, length_of
from rules.captain.imagining import Actor
from rules.captain.temper import K, Temper, turns_left
from rules.views.view import View

_WIDEST = 40
"""First moves that are followed up."""
_KEPT_FOR_EACH = 2
_STAND_OFF = 50


class Courses(NamedTuple):
    """The best that follows from each first move that lasted the search."""

    firsts: Indexes
    poses: Floats
    """By row, half-move and course."""
    values: Floats


@dataclass
class Situation:
    """What one ship searches against."""

    view: View
    temper: Temper
    errands: Errands
    foes: list[Actor]
    guesses: Floats
    """How they may fly, by row, guess, foe and half-move."""
    friends: list[Floats]
    """The courses that the rest of its side has chosen."""
    drawn_off: Floats | None
    """The most that each foe could do to one of those friends instead, by guess, foe and half-move."""
    share_of_fire: float
    """How much of what could be fired at it is reckoned as its own cost."""


def threat_tables(errands: Errands, shooters: list[Actor], targets: list[Actor]) -> Floats:
    """For each pair in turn, what a half-turn's fire and sensors are worth."""
    tables = []
    for shooter, target in zip(shooters, targets, strict=True):
        table = np.minimum(firepower(shooter.battery, target.hide), target.toughness + 4) * np.float32(target.worth)
        worth, reach = errands.sighting(shooter, target)
        tables.append(table + np.float32(worth) * within(reach) if worth else table)
    return np.concatenate(tables)


class Exchange:
    """Fire between one ship and its foes, for many poses and guesses at once."""

    def __init__(self, errands: Errands, actor: Actor, foes: list[Actor], guesses: Floats) -> None:
        self._given = threat_tables(errands, [actor] * len(foes), foes)
        self._taken = threat_tables(errands, foes, [actor] * len(foes))
        self._tables = (np.arange(len(foes), dtype=np.int32) * TABLE)[:, None, None]
        self._cells = cells(guesses)[..., None]
        self._facing = facing(guesses, backwards=True)[..., None] + self._tables

    def __call__(self, poses: Floats, halves: slice) -> tuple[Floats, Floats]:
        """Given and taken, by guess, foe, half-move and pose."""
        lines = lines_between(cells(poses), self._cells[:, :, :, halves])
        given = self._given.take(lines + (facing(poses) + self._tables))
        return given, self._taken.take(lines + self._facing[:, :, halves])


class CourseSearch:
    def __init__(self, actor: Actor, situation: Situation) -> None:
        self._actor, self._situation, self._view = actor, situation, situation.view
        self._exits = situation.errands.exits(actor)
        foes = situation.foes
        self._exchange = Exchange(situation.errands, actor, foes, situation.guesses) if foes else None
        self._quarry = min(range(len(foes)), key=lambda at: self._lure(foes[at]), default=0)
        hunted = any(situation.errands.sighting(foe, actor)[0] for foe in foes) and actor.punch < 4
        self._range = _STAND_OFF if hunted or (actor.punch < 1 and not actor.ship.design.fitted("bay")) else K["want"]

    def _lure(self, foe: Actor) -> float:
        sighting = self._situation.errands.sighting(self._actor, foe)[0]
        return (distance(foe.ship.at, self._actor.ship.at) + 30) / (foe.worth + sighting / 10)

    def _fire(self, poses: Floats, halves: slice) -> Floats:
        """What is given less what is taken, by half-move and pose."""
        situation, temper, ship = self._situation, self._situation.temper, self._actor.ship
        if not self._exchange:
            return np.zeros_like(poses[X])
        given, taken = self._exchange(poses, halves)
        if self._view.field.asteroids and not halves.start:
            foes = situation.guesses[:, 0, :, halves]
            for at in range(len(situation.foes)):
                clear = 1 - hazards.blocked(self._view, poses, foes[:, at, :, None])
                given[:, at] *= clear
                taken[:, at] *= clear
        if situation.drawn_off is not None:
            taken -= K["cover"] * np.minimum(taken, situation.drawn_off[:, :, halves, None])
        best = given.max(axis=1)
        best += K["eager"] * np.minimum(best, temper.stake)
        best -= temper.caution * situation.share_of_fire * taken.sum(axis=1)
        net: Floats = best.sum(axis=0) / len(best)
        net[: max(0, 2 * ship.cloak.turns - self._view.second_half - halves.start)] = 0
        return net

    def _turn(self, start: Floats, poses: Floats, half: int, turn: int) -> Floats:
        """The worth of the half-moves of one turn, which begin at `half`."""
        situation, halves = self._situation, slice(half, half + poses.shape[1])
        value = self._fire(poses, halves) - hazards.harm(self._view, self._actor, start, poses)
        if self._exits:
            value[situation.errands.gap_to_exit(self._exits, poses[X], poses[Y]) < 0] = 1
        total: Floats = value.sum(axis=0)
        if situation.errands.circles and not self._exits:
            total += situation.errands.held(poses[:, -1], situation.errands.shares(situation.friends, halves.stop - 1))
        return total * np.float32(K["disc"] ** turn if turn <= turns_left(self._view) else 0)

    def _goal(self, half: int) -> Point:
        if self._situation.foes:
            x, y, _, _, run, rise, _ = map(fmean, self._situation.guesses[:, :, self._quarry, half].tolist())
            return float(x + run / 2), float(y + rise / 2)
        view = self._view
        traces = [one.at for one in view.contacts.values() if not one.targetable] or [one.at for one in view.last_known]
        width, height = view.field.table or (0, 0)
        return min(traces, key=lambda at: distance(at, self._actor.ship.at), default=(width / 2, height / 2))

    def _prospect(self, ends: Floats, half: int, turn: int) -> Floats:
        """How well placed it is, at the end of that turn, for what the search does not reach."""
        situation, left = self._situation, turns_left(self._view) - turn
        if self._exits:
            return situation.errands.exit_prospect(self._exits, ends)
        goal, pull = self._goal(half), situation.temper.pull
        across, along = goal[0] - ends[X] - ends[VX] / 2, goal[1] - ends[Y] - ends[VY] / 2
        gap = length_of(across, along)
        if situation.temper.keeps_clear or self._range == _STAND_OFF:
            value = -0.1 * np.abs(gap - _STAND_OFF)
        else:
            bow = AHEAD[:, ends[HEADING].astype(np.intp)]
            across, along = goal[0] - ends[X], goal[1] - ends[Y]
            on_bow = (bow[0] * across + bow[1] * along) / np.maximum(length_of(across, along), 1)
            value = K["face"] / 2 * on_bow - pull * np.maximum(gap - self._range, 0)
        value -= K["haste"] * np.maximum(length_of(ends[VX], ends[VY]) - np.maximum(gap / 2.5, 6), 0)
        if situation.errands.circles:
            value += situation.errands.holding_prospect(ends, situation.errands.shares(situation.friends, half), left)
        prospect: Floats = (value - hazards.overshoot(self._view, self._actor, ends)) * np.float32(
            1 if left > 0 else 0.01
        )
        return prospect

    def best(self, start: Floats, firsts: Floats, costs: Floats, turns: int) -> Courses:
        """`firsts` are the poses that each first move leads to in what is left of this turn."""
        view, number = self._view, firsts.shape[2]
        roots, poses = np.arange(number), firsts
        scores = self._turn(np.repeat(start[:, None], number, axis=1), poses, 0, 0) - costs
        values = scores + self._prospect(poses[:, -1], poses.shape[1] - 1, 0)
        if number > _WIDEST:
            roots = np.argsort(-values, kind="stable")[:_WIDEST]
            poses, scores, values = poses[:, :, roots], scores[roots], values[roots]
        for turn in range(1, turns):
            half, ends = poses.shape[1], poses[:, -1]
            onward = fly_on(view.movement, view.field.is_vector, self._actor.ship, ends)
            plots = onward.shape[3]
            onward = onward.reshape(len(onward), 2, -1)
            scores = np.repeat(scores, plots) + self._turn(np.repeat(ends, plots, axis=1), onward, half, turn)
            values = scores + self._prospect(onward[:, -1], half + 1, turn)
            by_root = values.reshape(len(roots), -1)
            ranked = np.argsort(-by_root, axis=1, kind="stable")[:, : 1 if turn == turns - 1 else _KEPT_FOR_EACH]
            kept = (ranked + np.arange(len(roots))[:, None] * by_root.shape[1]).ravel()
            poses = np.concatenate([poses[:, :, kept // plots], onward[:, :, kept]], axis=1)
            scores, values = scores[kept], values[kept]
        return Courses(roots, poses, values)
