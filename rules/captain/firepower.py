"""The fast model of fire: average damage by bearing and range, in tables that the real rules fill in."""

from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.basics.geometry import arcs_clockwise
from rules.captain.poses import BURNS, HEADING, Floats, X, Y
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.designs.weapon import Shot
from rules.features.fronts.model import PHASES
from rules.mechanics.ordnance import load_reach, loads
from rules.mechanics.sensors import stealthy_range
from rules.mechanics.shots import average_beam_die, average_damage
from rules.mechanics.weapons import band_at, loaded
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
_FRONT_READY = 0.4
"""The share of half-turns in which a wave gun is charged, or a nova's ship can do without thrust."""
_AVERAGE_DIE = 3.5

Codes = NDArray[np.int32]


class Armament(NamedTuple):
    guns: tuple[tuple[System, float], ...]
    """Each with the share of half-turns in which it can be expected to fire."""
    launchers: tuple[tuple[System, float], ...]
    """Each with its reach."""
    fronts: tuple[str, ...]
    poor_sensors: bool
    rolled: bool


class Protection(NamedTuple):
    """What protects a target."""

    screen: int
    stealth: int
    point_defence: int


PLAIN_TARGET = Protection(0, 0, 2)


def armament_of(ship: Ship) -> Armament:
    guns = ship.ready(*WEAPONS) if ship.working("fc") and ship.in_control else []
    if ship.design.bioship:
        # One stinger can take all the power, so those with the same arc add nothing.
        guns = [loaded(gun, ship.power * 2 // 3) for gun in guns if gun.kind == "stinger"]
    launchers = ship.ready("sml", "smr", "plasma") if ship.in_control else []
    return Armament(
        tuple((gun, _SOON_SPENT if gun.id in ship.stores.shots else 1) for gun in guns),
        tuple((one, load_reach(ship, load[0])) for one in launchers if (load := loads(ship, one))),
        tuple(kind for kind in PHASES if ship.in_control and ship.working(kind)),
        "sensors" in ship.down,
        ship.rolled,
    )


def protection_of(ship: Ship) -> Protection:
    return Protection(
        ship.screen, ship.stealth, len(ship.ready("pds", "pulser", "spicule")) + 2 * len(ship.ready("scattergun")[:2])
    )


def salvo_damage(point_defence: float) -> float:
    """On average, of one that has found its ship."""
    kills = point_defence * average_beam_die(0)
    return _AVERAGE_DIE * sum(max(0.0, locked - kills) for locked in range(1, 7)) / 6


def _in_arc(armament: Armament, protection: Protection, arc: str, length: float) -> float:
    seeming = stealthy_range(length, protection.stealth)
    bearing = [(gun, share) for gun, share in armament.guns if arc in gun.arcs]
    spare = [gun for gun, _ in bearing if gun.kind == "stinger"][1:]
    total = sum(
        share * average_damage(Shot(gun, band, protection.screen))
        for gun, share in bearing
        if gun not in spare and (band := band_at(gun, seeming, armament.poor_sensors)) is not None
    )
    for launcher, reach in armament.launchers:
        if arc in launcher.arcs and length <= reach:
            plasma = launcher.size * _AVERAGE_DIE / 2
            total += _ON_TARGET * (plasma if launcher.kind == "plasma" else salvo_damage(protection.point_defence))
    for kind in armament.fronts if arc == "F" else ():
        # The fore arc is about as wide as it is long, and a front sweeps a strip of it.
        over = (one for one in chain(*PHASES[kind]) if one.near < length <= one.far)
        total += _FRONT_READY * sum(one.average * min(1, one.width / length) for one in over)
    return total


@lru_cache(maxsize=2048)
def firepower(armament: Armament, protection: Protection) -> Floats:
    by_arc = np.array(
        [
            [*(_in_arc(armament, protection, arc, STEP * step) for step in range(1, STEPS)), 0]
            for arc in arcs_clockwise(armament.rolled)
        ],
        np.float32,
    )
    under_thrust = by_arc.copy()
    under_thrust[3] = 0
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


def cells(poses: Floats) -> Codes:
    return np.rint(poses[[X, Y]] * _CELLS_A_MU).astype(np.int32)


def lines_between(shooters: Codes, targets: Codes) -> NDArray[np.int16]:
    """From `cells`, broadcast against each other."""
    across, along = (np.clip(targets[axis] - shooters[axis], -_EDGE, _EDGE) for axis in (X, Y))
    across *= 2 * _EDGE + 1
    across += along
    across += _EDGE * (2 * _EDGE + 2)
    return _grid().take(across)


def facing(poses: Floats, backwards: bool = False) -> Codes:
    """What to add to a line to find it in the table of a ship in that pose. `backwards` is from its far end."""
    turned = (6 * backwards - poses[HEADING].astype(np.int32)) % 12
    return (turned + 24 * poses[BURNS].astype(np.int32)) * STEPS


def fire_at(armament: Armament, length: float) -> float:
    """Through its best arc, against a plain target."""
    return float(firepower(armament, PLAIN_TARGET)[min(STEPS - 1, int(length // STEP)) :: STEPS].max())
