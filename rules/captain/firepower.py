"""The fast model of fire: average damage by bearing and range, in tables that the real rules fill in."""

from collections.abc import Hashable
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple, Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

from rules.basics.dice import AVERAGE_DIE
from rules.basics.geometry import arcs_clockwise
from rules.captain.hooks import features
from rules.captain.poses import BURNS, HEADING, PLACE, Floats, X, Y, clipped
from rules.designs.catalogue import WEAPONS
from rules.designs.guns import SCATTER
from rules.designs.system import System
from rules.designs.weapon import PDS
from rules.mechanics.ordnance import LAUNCHERS, load_reach, loads, plasma_burn
from rules.mechanics.shots import expected_damage
from rules.mechanics.weapons import Aim, defenders
from rules.pieces.abilities import Act, Hindrance
from rules.pieces.ship import Ship

STEP = 3
STEPS = 21
"""The last is out of every reach."""
TABLE = 2 * 24 * STEPS
"""By whether the ship has burnt, by sector between clock points (twice round, to save a remainder), and by step."""
_CELLS_A_MU = 4
_EDGE = STEP * (STEPS - 1) * _CELLS_A_MU + 1
_ON_TARGET = 0.6
"""The share of salvos and bolts that find a ship."""
_SOON_SPENT = 0.6
_FACES = range(1, 7)
_MOST_POINT_DEFENCE = 30


class Protection(NamedTuple):
    screen: int
    stealth: int
    point_defence: int


PLAIN_TARGET = Protection(0, 0, 2)


class Mount(Hashable, Protocol):
    """Something that a ship fires. It is a frozen value, so that ships with the same ones share a table."""

    def average(self, aim: Aim, target: Protection) -> float:
        """Its damage in a fire phase, allowing for those in which it cannot be expected to fire."""


class Gun(msgspec.Struct, frozen=True):
    system: System
    share: float = 1
    """Of fire phases, in which it can be expected to fire."""

    def average(self, aim: Aim, target: Protection) -> float:
        shot = aim.shot(self.system)
        return self.share * expected_damage(shot) if shot else 0


class Launcher(msgspec.Struct, frozen=True):
    system: System
    reach: float

    def average(self, aim: Aim, target: Protection) -> float:
        if not aim.bears(self.system) or aim.length > self.reach:
            return 0
        if self.system.kind == "plasma":
            # It recharges in every other move.
            return _ON_TARGET * bolt_damage(self.system.size, target.screen) / 2
        return _ON_TARGET * salvo_damage(target.point_defence)


class Armament(NamedTuple):
    mounts: tuple[Mount, ...]
    poor_sensors: bool
    rolled: bool


def can_use(ship: Ship, act: Act, system: System) -> bool:
    """In turns to come. Whatever a feature makes a ship give up, it gives up only for a while."""
    return not any(isinstance(why, Hindrance) for why in ship.hindrances(act, system))


def armament_of(ship: Ship) -> Armament:
    guns = [gun for gun in ship.ready(*WEAPONS) if can_use(ship, Act.ATTACK, gun)]
    launchers = [one for one in ship.ready(*LAUNCHERS["salvo"], *LAUNCHERS["plasma"]) if can_use(ship, Act.LAUNCH, one)]
    mounts: list[Mount] = [Gun(gun, _SOON_SPENT if gun.id in ship.stores.shots else 1) for gun in guns]
    for launcher in launchers:
        mounts += [Launcher(launcher, load_reach(ship, load)) for load in loads(ship, launcher)[:1]]
    for feature in features():
        mounts = feature.mounts(ship, mounts)
    return Armament(tuple(mounts), "sensors" in ship.down, ship.rolled)


def protection_of(ship: Ship) -> Protection:
    defences = list(defenders(ship).values())
    return Protection(ship.screen, ship.stealth, defences.count(PDS) + 2 * min(2, defences.count(SCATTER)))


def bolt_damage(strength: int, screen: int) -> float:
    return strength * fmean(plasma_burn(face, screen) for face in _FACES)


@cache
def _missiles_left(locked: int, guns: int) -> float:
    """On average, after that much point defence. A gun that rolls a 6 rolls again."""
    if locked <= 0 or not guns:
        return max(0, locked)
    return fmean(_missiles_left(locked - PDS.kills("salvo", (face,), 0), guns - (face < 6)) for face in _FACES)


@lru_cache(maxsize=256)
def salvo_damage(point_defence: float) -> float:
    """On average, of one that has found its ship. A gun that is shared between salvos counts in part."""
    guns, part = divmod(min(point_defence, _MOST_POINT_DEFENCE), 1)
    fewer, more = (fmean(_missiles_left(locked, int(guns) + extra) for locked in _FACES) for extra in (0, 1))
    return AVERAGE_DIE * (fewer + part * (more - fewer))


@lru_cache(maxsize=2048)
def firepower(armament: Armament, target: Protection) -> Floats:
    def average(arc: str, step: int) -> float:
        aim = Aim((arc,), STEP * step, target.stealth, target.screen, False, 0, armament.poor_sensors)
        return sum(mount.average(aim, target) for mount in armament.mounts) if step < STEPS else 0

    arcs = arcs_clockwise(armament.rolled)
    by_arc = np.array([[average(arc, step + 1) for step in range(STEPS)] for arc in arcs], np.float32)
    under_thrust = by_arc.copy()
    under_thrust[arcs.index("A")] = 0
    sectors = (np.arange(24) + 1) // 2 % 6
    return np.concatenate([by_arc[sectors], under_thrust[sectors]]).ravel()


@cache
def within(reach: int) -> Floats:
    """A table of 1 in every direction as far as that."""
    return np.tile(np.arange(1, STEPS + 1) * STEP <= reach, 2 * 24).astype(np.float32)


@cache
def _grid() -> NDArray[np.int16]:
    """For each offset to a target, its sector and step. It is worked out in whole numbers."""
    x, y = np.meshgrid(*[np.arange(-_EDGE, _EDGE + 1)] * 2, indexing="ij")
    step = np.searchsorted((np.arange(1, STEPS) * STEP * _CELLS_A_MU) ** 2, x * x + y * y)
    off_axis = (3 * x * x > y * y).astype(int) + (x * x > 3 * y * y)
    in_half = np.where(y >= 0, off_axis, 5 - off_axis)
    return (np.where(x >= 0, in_half, 11 - in_half) * STEPS + step).astype(np.int16).ravel()


def lines_between(shooters: Floats, targets: Floats) -> NDArray[np.int16]:
    """The poses are broadcast against each other."""
    start, end = (np.rint(poses[PLACE] * _CELLS_A_MU).astype(np.int32) for poses in (shooters, targets))
    across, along = (clipped(end[axis] - start[axis], -_EDGE, _EDGE) for axis in (X, Y))
    across *= 2 * _EDGE + 1
    across += along
    across += _EDGE * (2 * _EDGE + 2)
    return _grid().take(across)


def facing(poses: Floats, backwards: bool = False) -> NDArray[np.int32]:
    """What to add to a line to find it in the table of a ship in that pose. `backwards` is from its far end."""
    turned = (6 * backwards - poses[HEADING].astype(np.int32)) % 12
    return (turned + 24 * poses[BURNS].astype(np.int32)) * STEPS
