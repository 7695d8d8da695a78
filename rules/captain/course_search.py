"""Chooses moves: a short search for the course that gives the most fire and takes the least."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.objectives import leaves_as_meant
from rules.advice.paths import path_with
from rules.advice.table_edge import bound_for_its_exit, can_stay, can_stop
from rules.advice.targets import enemies_of
from rules.basics.geometry import Point, bearing, distance, heading_towards
from rules.captain.draft import OrderDraft
from rules.captain.errands import Errand
from rules.captain.firepower import Table, firepower, lookup, threat_of
from rules.mechanics.asteroids import crash_chance
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.pieces.battlefield import SAFE_IN_DUST
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

_NEAREST = 3
_OFF_TABLE = -1000.0
_CRASH = -300.0
_DISCOUNT = 0.85
_CHANGE_MARGIN = 1.5
_WHIM = 1.5
"""How much expected damage it will give up, at most, so as not to be foreseen."""


class _Foe(NamedTuple):
    places: list[Point]
    """After each coming half-move."""
    heading: int
    ours: Table
    theirs: Table
    predictable: bool


class _Line(NamedTuple):
    score: float
    first: Manoeuvre
    motion: Motion


def _degrees_off_bow(pose: Motion, target: Point) -> float:
    return abs((bearing(pose.at, target) - pose.heading * 30 + 180) % 360 - 180)


def holds_course(view: View, contact: Contact) -> bool:
    """Whether it has shown that it does not turn: every point of its trail lies dead astern."""
    heading = contact.heading or 12
    trail = [at for at in contact.trail if at != contact.at]
    return (
        view.turn > 1
        and not view.field.is_vector
        and all(heading_towards(at, contact.at) == heading for at in trail)
        and (not trail or _degrees_off_bow(Motion(trail[0], heading), contact.at) < 1)
    )


class CourseSearch:
    def __init__(self, draft: OrderDraft, ship: Ship) -> None:
        view = self.view = draft.view
        self.ship, self._whim = ship, partial(draft.whim, ship.id)
        self._errand = Errand(view, ship)
        self._lamed = (
            replace(ship, down=[*ship.down, "drive"]) if ship.thrust > 1 and "drive" not in ship.down else ship
        )
        nearest = sorted(enemies_of(view), key=lambda contact: distance(contact.at, ship.at))[:_NEAREST]
        self._foes = [self._foe(contact) for contact in nearest]
        traces = [c.at for c in view.contacts.values() if not c.targetable] or [last.at for last in view.last_known]
        width, height = view.field.table or (0, 0)
        self._goal = min(traces, key=lambda at: distance(at, ship.at), default=(width / 2, height / 2))
        carrier = any(
            group.carrier == ship.id and group.fighters and group.can_attack for group in view.groups.values()
        )
        armed = any(any(row) for row in firepower(ship, 0))
        self._station = 40 if carrier else 10 if armed else 50
        # It grows bolder as the battle goes on, so that two careful captains do not circle for ever.
        self._caution = 2.0 if not armed else max(0.3, 0.9 - 0.1 * view.turn)
        self._turns = 5 if len(view.fleet) == 1 else 2
        self._width = 20 if len(view.fleet) == 1 else 4

    def _foe(self, contact: Contact) -> _Foe:
        motion, places = contact.motion or Motion(contact.at), []
        for half in range(self.view.second_half, 10):
            ahead = self.view.movement.reckoned(motion, half % 2 == 1)
            motion = ahead if self.view.field.holds(ahead.ahead(2)) else motion
            places.append(motion.at)
        ours = firepower(self.ship, contact.known.screen if contact.known else 0)
        return _Foe(
            places, motion.heading, ours, threat_of(contact, self.ship.screen), holds_course(self.view, contact)
        )

    def _exchange(self, pose: Motion, half: int, thrusting: bool) -> float:
        """Fire given, less fire taken, at the end of one half-move."""
        best = taken = 0.0
        rocky = bool(self.view.field.asteroids)
        for foe in self._foes:
            x, y = foe.places[half]
            if rocky and self.view.field.blocked(pose.at, (x, y)):
                continue
            length = math.hypot(x - pose.at[0], y - pose.at[1])
            angle = math.degrees(math.atan2(x - pose.at[0], y - pose.at[1]))
            off_bow, off_theirs = angle - pose.heading * 30, angle + 180 - foe.heading * 30
            blur = 0.2 if foe.predictable else 1.5 + half
            if not (thrusting and 150 < off_bow % 360 < 210):
                best = max(best, lookup(foe.ours, off_bow, length, blur))
            swings = (0,) if foe.predictable else (-30 - 15 * half, 0, 30 + 15 * half)
            danger = sum(lookup(foe.theirs, off_theirs + swing, length, blur) for swing in swings) / len(swings)
            taken += danger * (max(self._caution, 2.0) if foe.predictable and len(self._foes) == 1 else self._caution)
        return float(best - taken / max(1, min(len(self._foes), len(self.view.fleet))) ** 0.5)

    def _prospect(self, line: _Line, half: int) -> float:
        """How well placed the ship is for what comes after the search."""
        if self._errand.edges:
            return -self._errand.shortfall(line.motion)
        target = self._foes[0].places[half] if self._foes else self._goal
        gap = distance(line.motion.at, target) - self._station
        off_bow = _degrees_off_bow(line.motion, target)
        facing = off_bow / 90 if self._station < 40 or gap > 0 else 0
        haste = max(0, line.motion.velocity - max(6, gap / 3))
        return -0.12 * abs(gap) - facing - 0.2 * haste - self._errand.shortfall(line.motion)

    def _extend(self, line: _Line, manoeuvre: Manoeuvre, poses: Sequence[Motion], half: int, first: bool) -> _Line:
        field, velocity = self.view.field, poses[-1].velocity
        if self._errand.edges and not field.holds(line.motion.at):
            return line._replace(motion=poses[-1])
        gain = sum(self._exchange(pose, half + n, manoeuvre.burns) for n, pose in enumerate(poses))
        if velocity > SAFE_IN_DUST and field.dusty(line.motion.at, poses[-1].at):
            gain -= 1
        if field.asteroids:
            gain += _CRASH * crash_chance(field, self.ship, line.motion.at, poses)
        if not all(field.holds(pose.at) for pose in poses):
            meant = leaves_as_meant(self.view, self.ship, [line.motion.at, *(pose.at for pose in poses)])
            gain += 0 if meant else _OFF_TABLE
        elif bound_for_its_exit(self.view, self.ship, poses[-1]):
            pass
        elif not (can_stay if first else can_stop)(self.view, self.ship, poses[-1]):
            gain += _OFF_TABLE / 2 if first else -6
        elif not can_stop(self.view, self._lamed, poses[-1]):
            gain -= 1.5
        return _Line(line.score + gain * _DISCOUNT ** (half // 2), manoeuvre if first else line.first, poses[-1])

    def _search(self, lines: list[_Line], half: int, turns: int) -> dict[Manoeuvre, float]:
        """The best score that each first move leads to, of those that last the search."""
        for _ in range(turns):
            lines.sort(key=lambda line: -line.score - self._prospect(line, half - 1))
            lines = [
                self._extend(line, manoeuvre, self.view.movement.whole_move(line.motion, manoeuvre), half, False)
                for line in self._varied(lines)
                for manoeuvre in self.view.movement.bold_plots(self.ship, line.motion)
            ]
            half += 2
        scores: dict[Manoeuvre, float] = {}
        for line in lines:
            score = line.score + self._prospect(line, half - 1)
            scores[line.first] = max(score, scores.get(line.first, score))
        return scores

    def _varied(self, lines: list[_Line]) -> list[_Line]:
        """The best few, no two of them much alike."""
        kept: dict[object, _Line] = {}
        for line in lines:
            kept.setdefault(
                (
                    line.motion.heading,
                    line.motion.clock_course,
                    line.motion.velocity // 3,
                    line.motion.at[0] // 5,
                    line.motion.at[1] // 5,
                ),
                line,
            )
        return list(kept.values())[: self._width]

    def plot(self, manoeuvres: Sequence[Manoeuvre]) -> Manoeuvre:
        start = _Line(0.0, STEADY, self.ship.motion)
        lines = [self._extend(start, c, self.view.movement.whole_move(start.motion, c), 0, True) for c in manoeuvres]
        return self._choose(self._search(lines, 2, self._turns - 1))

    def _choose(self, scores: dict[Manoeuvre, float]) -> Manoeuvre:
        return max(scores, key=lambda manoeuvre: scores[manoeuvre] + _WHIM * self._whim(spell_manoeuvre(manoeuvre)))

    def change(self) -> Manoeuvre:
        """A mid-turn change, where it gains more than the drive check risks."""
        ship = self.ship
        start = _Line(0.0, STEADY, ship.motion)
        changes = helm.legal_changes(self.view.movement, ship)
        lines = [self._extend(start, c, path_with(self.view, ship, c), 0, True) for c in changes]
        # A decoy risks nothing, but one that changed course more freely than a ship would give itself away.
        risk = _CHANGE_MARGIN + (13 - helm.strain_number(ship)) * ship.design.mass / 80
        lines = [line if line.first == STEADY else line._replace(score=line.score - risk) for line in lines]
        return self._choose(self._search(lines, 1, 1))
