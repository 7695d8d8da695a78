"""A quick measure of what a ship's guns could do at each bearing and range, for the helm to weigh many plots by."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.basics.geometry import ARCS, Point, bearing, distance
from rules.designs.system import System
from rules.doctrine.auto_fire import auto_weapons
from rules.doctrine.hooks import purse_of
from rules.mechanics.shots import expected_damage
from rules.mechanics.weapons import Aim, reach
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship

_STEP = 3
_WORTH_FIRING = 0.22
"""Of its best."""
_AFT = ARCS.index("A")
_DOUBT, _BLUR = 12, 2
"""Degrees and mu, either way. An enemy may not hold its course, so the edge of an arc or band is not counted on."""


class Broadside(NamedTuple):
    shares: tuple[tuple[float, ...], ...]
    """Of its best, for each arc and each mu of range."""
    best: float
    """Its average damage, at best."""
    rolled: bool
    aims: tuple[int, ...]
    """Where it would best have an enemy, in points to starboard of the bow."""
    main_range: int
    """The furthest at which its guns are worth firing."""

    def share(self, pose: Motion, target: Point, burning: bool = False, length: float | None = None) -> float:
        """`length` stands in for the true range."""
        step = int(distance(pose.at, target) if length is None else length)
        if step >= len(self.shares[0]):
            return 0
        off_bow = bearing(pose.at, target) - 30 * pose.heading
        angle = 30 - off_bow if self.rolled else 30 + off_bow
        total = 0.0
        for arc in (int((angle - _DOUBT) // 60) % 6, int((angle + _DOUBT) // 60) % 6):
            if not (burning and arc == _AFT):
                total += self.shares[arc][step]
        return total / 2


def broadside(ship: Ship) -> Broadside:
    """Of the guns that it fires unasked."""
    purse, guns = purse_of(ship), auto_weapons(ship, ship.standing)
    return _broadside(tuple([purse.loaded(ship, gun) for gun in guns] if purse else guns), ship.rolled)


@lru_cache(maxsize=256)
def _broadside(guns: tuple[System, ...], rolled: bool) -> Broadside:
    furthest = max(map(reach, guns), default=0)

    def damage(arc: str, length: int) -> float:
        aim = Aim((arc,), length, 0, 0, False, 0, False)
        return sum(expected_damage(shot) for shot in map(aim.shot, guns) if shot)

    def blurred(arc: str) -> list[float]:
        by_step = {length: damage(arc, length) for length in range(_STEP, furthest + 1, _STEP)}
        by_mu = [by_step.get(max(0, mu) // _STEP * _STEP + _STEP, 0) for mu in range(-_BLUR, furthest + 2 * _BLUR)]
        return [sum(by_mu[mu : mu + 2 * _BLUR + 1]) / (2 * _BLUR + 1) for mu in range(furthest + _BLUR)]

    table = [blurred(arc) for arc in ARCS]
    best = max((one for row in table for one in row), default=0)
    shares = tuple(tuple(one / (best or 1) for one in row) for row in table)
    main_range = max((mu for row in shares for mu, share in enumerate(row) if share >= _WORTH_FIRING), default=0)
    return Broadside(shares, best, rolled, _aims(table, rolled), main_range)


def _aims(table: Sequence[Sequence[float]], rolled: bool) -> tuple[int, ...]:
    """The strongest arcs, and of those the ones between the strongest. The bow alone, if it is as good as any."""
    totals = [round(sum(row), 6) for row in table]
    worths = [(totals[arc], totals[arc - 1] + totals[(arc + 1) % 6]) for arc in range(6)]
    best = [arc for arc in range(6) if worths[arc] == max(worths)]
    return (0,) if 0 in best else tuple(2 * (-arc if rolled else arc) for arc in best)
